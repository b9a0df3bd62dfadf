format: 1
title: Beside a box, a pose's size is the box's
rules: [I3]
objects:
  - {box: [100, 100, 200, 200], keypoints: [[150, 150]]}
detections:
  - {box: [300, 300, 310, 310], keypoints: [[300, 300], [400, 400]], score: 0.9}
  - {box: [100, 100, 200, 200], keypoints: [[150, 150]], score: 0.8}
derivation: |
  The stray's box has area 100, so among large objects it is ignored: APl 1. Its keypoints would give 1/2.
expect:
  coco-keypoints: {APl: 1, AP: 1/2}
