format: 1
title: An unlabelled keypoint does not count
rules: [K2]
objects:
  - {box: [100, 100, 200, 200], keypoints: [[150, 150], [0, 0, 0], [0, 0, 0]]}
detections:
  - {keypoints: [[150, 150], [300, 300], [300, 300], [300, 300], [300, 300], [300, 300], [300, 300], [300, 300], [300, 300], [300, 300], [300, 300], [300, 300]], score: 0.9}
derivation: |
  Only the nose is labelled, and it is exact: OKS 1. Over all 17 keypoints it would be 6/17 at most.
expect:
  coco-keypoints: {AP: 1}
