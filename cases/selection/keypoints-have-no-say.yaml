format: 1
title: An object without keypoints or a mask still has a box to find
rules: [S5]
extras: [empty-masks, keypoints]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 30, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
derivation: |
  One of two objects is found, so precision is 1 up to recall 1/2: AP is 51/101.
  Ignoring such objects, as the keypoint protocol does, would leave none to find.
expect:
  coco: {AP: 51/101}
