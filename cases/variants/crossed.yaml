format: 1
title: CIoU sees a difference in shape, and DIoU does not
rules: [V3, V2]
task: iou
objects:
  - {box: [0, 1, 4, 3]}
detections:
  - {box: [1, 0, 3, 4]}
derivation: |
  IoU is 4/12, and 4 of 16 are uncovered. The centres coincide. v is 4 / pi^2 * (atan 2 - atan 1/2)^2 =
  0.167826, and v^2 / (2/3 + v) is 0.033752. Subtracting v itself would give 0.1655.
expect:
  coco iou_variant=giou: {iou: [[1/12]]}
  coco iou_variant=diou: {iou: [[1/3]]}
  coco iou_variant=ciou: {iou: [[0.2995816]]}
