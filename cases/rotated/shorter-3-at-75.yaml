format: 1
title: 1 x 1 lies in 3 x 1 at 75 degrees, with two sides on common lines
rules: [Q3]
task: iou
objects:
  - {rotated: [0, 0, 3, 1, 75]}
detections:
  - {rotated: [0, 0, 1, 1, 75]}
derivation: |
  They have one centre, height and angle, so the shorter lies in the longer: 1 * 1 of 3 * 1 is 1/3.
expect:
  dota: {iou: [[1/3]]}
confirmed: {dota: "DOTA_devkit 9938855, input 278b578a80fa"}
