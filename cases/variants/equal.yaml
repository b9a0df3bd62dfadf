format: 1
title: Every variant of IoU is 1 for equal boxes
rules: [V3, V1, V2]
task: iou
objects:
  - {box: [0, 0, 4, 2]}
detections:
  - {box: [0, 0, 4, 2]}
derivation: |
  Nothing is uncovered, the centres coincide, and v is 0. CIoU's last term is then 0, though its denominator
  is 0 too.
expect:
  coco iou_variant=giou: {iou: [[1]]}
  coco iou_variant=diou: {iou: [[1]]}
  coco iou_variant=ciou: {iou: [[1]]}
