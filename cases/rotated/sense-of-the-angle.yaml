format: 1
title: An angle turns clockwise on screen
rules: [Q2]
task: iou
objects:
  - {rotated: [100, 100, 100, 10, 45]}
detections:
  - {rotated: [120, 120, 100, 10, 45]}
derivation: |
  The width points along (1, 1), so the second has slid by d = 20 * sqrt(2) along it: (100 - d) / (100 + d).
  Turned the other way, they would lie side by side and share nothing.
expect:
  dota: {iou: [[0.559037582]]}
confirmed: {dota: "DOTA_devkit 9938855, input a7d4f6c680fa"}
