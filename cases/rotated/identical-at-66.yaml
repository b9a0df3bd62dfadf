format: 1
title: A rectangle at 66 degrees has IoU 1 with itself
rules: [Q3]
task: iou
objects:
  - {rotated: [0, 0, 5, 5, 66]}
detections:
  - {rotated: [0, 0, 5, 5, 66]}
derivation: |
  They share all of 5 * 5. Rounding can give more than the eight points that a clipper has room for.
expect:
  dota: {iou: [[1]]}
confirmed: {dota: "DOTA_devkit 9938855, input 3440086c80fa"}
