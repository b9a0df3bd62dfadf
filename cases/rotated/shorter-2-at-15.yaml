format: 1
title: 1 x 1 lies in 2 x 1 at 15 degrees, with two sides on common lines
rules: [Q3]
task: iou
objects:
  - {rotated: [0, 0, 2, 1, 15]}
detections:
  - {rotated: [0, 0, 1, 1, 15]}
derivation: |
  They have one centre, height and angle, so the shorter lies in the longer: 1 * 1 of 2 * 1 is 1/2.
expect:
  dota: {iou: [[1/2]]}
confirmed: {dota: "DOTA_devkit 9938855, input c1cef60980fa"}
