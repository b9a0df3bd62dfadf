format: 1
title: Rotated IoU is the same in units of the image
rules: [B2, Q3]
task: iou
objects:
  - {rotated: [0.5, 0.25, 0.002, 0.002, 0]}
detections:
  - {rotated: [0.5, 0.25, 0.002, 0.002, 45]}
derivation: |
  A square and itself at 45 degrees have IoU 1 / sqrt(2) at any size. Here every area is below 1e-5, which a
  clipper may take for 0.
expect:
  dota: {iou: [[0.707106781]]}
confirmed: {dota: "DOTA_devkit 9938855, input ae3459ab80fa"}
