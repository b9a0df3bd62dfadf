format: 1
title: 3 x 1 at 30 degrees is the same at 210
rules: [Q2, Q3]
task: iou
objects:
  - {rotated: [0, 0, 3, 1, 30]}
detections:
  - {rotated: [0, 0, 3, 1, 210]}
derivation: |
  A half turn about the centre brings each corner to the opposite one, so the IoU is 1. In floats the two
  sets of corners differ in their last digits.
expect:
  dota: {iou: [[1]]}
confirmed: {dota: "DOTA_devkit 9938855, input a812306c80fa"}
