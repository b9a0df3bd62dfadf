format: 1
title: An area field of 0 is small, not missing
rules: [Z2, Z1]
objects:
  - {box: [0, 0, 50, 50], area: 0}
detections:
  - {box: [0, 0, 50, 50], score: 0.9}
derivation: |
  The small range includes 0, so APs is 1. Falling back on the box would make the object medium.
expect:
  coco: {APs: 1, APm: undefined, AP: 1}
