format: 1
title: A square meets itself at 45 degrees in an octagon
rules: [Q3]
task: iou
objects:
  - {rotated: [0, 0, 2, 2, 0]}
detections:
  - {rotated: [0, 0, 2, 2, 45]}
derivation: |
  The octagon has the area 8 * (sqrt(2) - 1), and the union 8 less that: 1 / sqrt(2). Both squares have one
  Gaussian, so ProbIoU is 1 but for its epsilons: 1 - sqrt(2e-7).
expect:
  dota: {iou: [[0.707106781]]}
  dota rotated_overlap=probiou: {iou: [[0.999553]]}
confirmed: {dota: "DOTA_devkit 9938855, input 90c2d86880fa"}
