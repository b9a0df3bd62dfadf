format: 1
title: A rectangle at 76 degrees has IoU 1 with itself
rules: [Q3]
task: iou
objects:
  - {rotated: [0, 0, 5, 3, 76]}
detections:
  - {rotated: [0, 0, 5, 3, 76]}
derivation: |
  They share all of 5 * 3. The crossing of two edges on one line is 0/0.
expect:
  dota: {iou: [[1]]}
confirmed: {dota: "DOTA_devkit 9938855, input 18c6443680fa"}
