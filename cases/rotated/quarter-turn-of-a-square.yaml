format: 1
title: A square is the same after a quarter turn
rules: [Q2, Q3]
task: iou
objects:
  - {rotated: [0, 0, 45, 45, -65]}
detections:
  - {rotated: [0, 0, 45, 45, -155]}
derivation: |
  A quarter turn brings each corner to the next, so the IoU is 1.
expect:
  dota: {iou: [[1]]}
confirmed: {dota: "DOTA_devkit 9938855, input 89a07a9d80fa"}
