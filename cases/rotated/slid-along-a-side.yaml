format: 1
title: A rectangle slides along its own side
rules: [Q2, Q3]
task: iou
objects:
  - {rotated: [0, 0, 2, 2, 45]}
detections:
  - {rotated: [1, 1, 2, 2, 45]}
derivation: |
  At 45 degrees clockwise the width points along (1, 1), so the second has slid by sqrt(2). They share 2 *
  (2 - sqrt(2)) of 4 + 2 * sqrt(2), which is 3 - 2 * sqrt(2).
expect:
  dota: {iou: [[0.171572875]]}
confirmed: {dota: "DOTA_devkit 9938855, input 254a52fc80fa"}
