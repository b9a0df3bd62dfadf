format: 1
title: A rotated box inside another has the ratio of their areas
rules: [Q3]
task: iou
objects:
  - {rotated: [0, 0, 4, 4, 0]}
detections:
  - {rotated: [0, 0, 1, 1, 30]}
derivation: |
  The small one reaches at most 0.71 from the centre, so it lies inside: 1/16.
expect:
  dota: {iou: [[1/16]]}
  dota containment=one: {iou: [[1]]}
confirmed: {dota: "DOTA_devkit 9938855, input dd4ca4b280fa"}
