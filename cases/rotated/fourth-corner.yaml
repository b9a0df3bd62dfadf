format: 1
title: All four corners count
rules: [Q1]
task: iou
objects:
  - {rotated: [0, 0, 4, 0, 4, 2, 0, 2]}
detections:
  - {rotated: [0, 0, 4, 0, 4, 2, 2, 2]}
derivation: |
  The trapezium has the area (4 + 2) / 2 * 2 = 6, inside the rectangle's 8. A rectangle from its first three
  corners gives 1.
expect:
  dota: {iou: [[3/4]]}
confirmed: {dota: "DOTA_devkit 9938855, input 394f3eae80fa"}
