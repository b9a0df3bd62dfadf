format: 1
title: A rectangle at 25 degrees has IoU 1 with itself
rules: [Q3]
task: iou
objects:
  - {rotated: [0, 0, 1, 1, 25]}
detections:
  - {rotated: [0, 0, 1, 1, 25]}
derivation: |
  They share all of 1 * 1. Each corner lies on the other's edges, and rounding can put all of them outside.
expect:
  dota: {iou: [[1]]}
confirmed: {dota: "DOTA_devkit 9938855, input 7b1398a680fa"}
