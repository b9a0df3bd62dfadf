format: 1
title: Corners may run either way round
rules: [Q1]
task: iou
objects:
  - {rotated: [0, 0, 4, 0, 4, 2, 0, 2]}
detections:
  - {rotated: [0, 0, 0, 2, 4, 2, 4, 0]}
derivation: |
  They are the same four corners, so the IoU is 1. The second's signed area is negative.
expect:
  dota: {iou: [[1]]}
confirmed: {dota: "DOTA_devkit 9938855, input 0805078280fa"}
