format: 1
title: Boxes that touch have GIoU 0
rules: [V2, V1]
task: iou
objects:
  - {box: [0, 0, 2, 2]}
detections:
  - {box: [2, 0, 4, 2]}
derivation: |
  They fill their enclosing box. The centres are 2 apart and the squared diagonal is 20, so DIoU is -4/20.
  Without the squares it would be -0.447.
expect:
  coco iou_variant=giou: {iou: [[0]]}
  coco iou_variant=diou: {iou: [[-1/5]]}
  coco iou_variant=ciou: {iou: [[-1/5]]}
