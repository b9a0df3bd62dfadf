format: 1
title: 15 x 5 at -65 degrees is the same at -245
rules: [Q2, Q3]
task: iou
objects:
  - {rotated: [0, 0, 15, 5, -65]}
detections:
  - {rotated: [0, 0, 15, 5, -245]}
derivation: |
  A half turn about the centre brings each corner to the opposite one, so the IoU is 1. In floats the two
  sets of corners differ in their last digits.
expect:
  dota: {iou: [[1]]}
confirmed: {dota: "DOTA_devkit 9938855, input b063d9a880fa"}
