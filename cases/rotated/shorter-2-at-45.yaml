format: 1
title: 1 x 2 lies in 2 x 2 at 45 degrees, with two sides on common lines
rules: [Q3]
task: iou
objects:
  - {rotated: [0, 0, 2, 2, 45]}
detections:
  - {rotated: [0, 0, 1, 2, 45]}
derivation: |
  They have one centre, height and angle, so the shorter lies in the longer: 1 * 2 of 2 * 2 is 1/2.
expect:
  dota: {iou: [[1/2]]}
confirmed: {dota: "DOTA_devkit 9938855, input e832235a80fa"}
