format: 1
title: Rotated boxes that touch share nothing
rules: [Q3, B5]
task: iou
objects:
  - {rotated: [10, 10, 50, 40, 44, 48, 4, 18]}
detections:
  - {rotated: [50, 40, 90, 70, 84, 78, 44, 48]}
derivation: |
  Both are 50 x 10 along (4, 3), and the second starts where the first ends. The boxes around them share 6 *
  8 of 2 * 46 * 38 - 48.
expect:
  dota: {iou: [[0]]}
  dota rotated_overlap=hulls: {iou: [[6/431]]}
confirmed: {dota: "DOTA_devkit 9938855, input 642cdb1e80fa"}
