format: 1
title: 5 x 8 lies in 8 x 8 at 45 degrees, with two sides on common lines
rules: [Q3]
task: iou
objects:
  - {rotated: [0, 0, 8, 8, 45]}
detections:
  - {rotated: [0, 0, 5, 8, 45]}
derivation: |
  They have one centre, height and angle, so the shorter lies in the longer: 5 * 8 of 8 * 8 is 5/8.
expect:
  dota: {iou: [[5/8]]}
confirmed: {dota: "DOTA_devkit 9938855, input f95c0bd480fa"}
