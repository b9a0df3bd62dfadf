format: 1
title: CIoU takes a sliver's shape as it is
rules: [V3]
task: iou
objects:
  - {box: [0, 0, 500, 2]}
detections:
  - {box: [249, 0, 251, 2]}
derivation: |
  IoU is 1/250, nothing is uncovered, and the centres coincide. v is 4 / pi^2 * (atan 250 - atan 1)^2 = 0.247460,
  and v^2 / (0.996 + v) is 0.0492468. Clamping the ratio of the sides at 10 would give -0.0266.
expect:
  coco iou_variant=giou: {iou: [[1/250]]}
  coco iou_variant=diou: {iou: [[1/250]]}
  coco iou_variant=ciou: {iou: [[-0.0452468]]}
