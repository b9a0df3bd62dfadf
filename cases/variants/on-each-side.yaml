format: 1
title: The variants are the same on each side of a box, away from the origin
rules: [V1, V2]
task: iou
objects:
  - {box: [10, 20, 14, 24]}
detections:
  - {box: [4, 20, 8, 24]}
  - {box: [16, 20, 20, 24]}
  - {box: [10, 14, 14, 18]}
  - {box: [10, 26, 14, 30]}
derivation: |
  Each enclosing box has sides 10 and 4, and 8 of its 40 are uncovered. The centres are 6 apart, and the squared
  diagonal is 116. The shapes are alike. An enclosing box that starts at the origin would give four values.
expect:
  coco iou_variant=giou: {iou: [[-1/5, -1/5, -1/5, -1/5]]}
  coco iou_variant=diou: {iou: [[-9/29, -9/29, -9/29, -9/29]]}
  coco iou_variant=ciou: {iou: [[-9/29, -9/29, -9/29, -9/29]]}
