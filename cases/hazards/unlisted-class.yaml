format: 1
title: Detections of a class that the ground truth does not list take no part
rules: [H8]
extras: [unlisted-class]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 30, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
derivation: |
  One of two objects is found, so precision is 1 up to recall 1/2: AP is 51/101.
  Taking the others for the first class would give 1, and a 0 for their class would halve it.
expect:
  coco: {AP: 51/101}
