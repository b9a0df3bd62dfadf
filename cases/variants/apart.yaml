format: 1
title: The variants tell how far apart disjoint boxes are
rules: [V1, V2]
task: iou
objects:
  - {box: [0, 0, 2, 2]}
detections:
  - {box: [4, 0, 6, 2]}
derivation: |
  The enclosing box is 6 x 2, and a third of it is uncovered. The centres are 4 apart, and the squared
  diagonal is 40. The shapes are alike. Returning early for disjoint boxes would give 0.
expect:
  coco iou_variant=giou: {iou: [[-1/3]]}
  coco iou_variant=diou: {iou: [[-2/5]]}
  coco iou_variant=ciou: {iou: [[-2/5]]}
