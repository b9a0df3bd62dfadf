format: 1
title: Normalised boxes with a small gap share nothing
rules: [B2, Q3]
task: iou
objects:
  - {rotated: [0, 0, 0.01, 0.01, 0]}
detections:
  - {rotated: [0.015, 0, 0.01, 0.01, 0]}
derivation: |
  One ends at x = 0.005 and the other starts at 0.01. A fixed margin of 0.01 would join them.
expect:
  dota: {iou: [[0]]}
confirmed: {dota: "DOTA_devkit 9938855, input cf7af9ba80fa"}
