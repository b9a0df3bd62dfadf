format: 1
title: 50 x 5 at 0 degrees is the same at -180
rules: [Q2, Q3]
task: iou
objects:
  - {rotated: [0, 0, 50, 5, 0]}
detections:
  - {rotated: [0, 0, 50, 5, -180]}
derivation: |
  A half turn about the centre brings each corner to the opposite one, so the IoU is 1. In floats the two
  sets of corners differ in their last digits.
expect:
  dota: {iou: [[1]]}
confirmed: {dota: "DOTA_devkit 9938855, input 95ed04e680fa"}
