format: 1
title: GIoU, DIoU and CIoU can be negative for boxes that overlap
rules: [V1, V2, V3]
task: iou
objects:
  - {box: [0, 0, 2, 2]}
detections:
  - {box: [1, 1, 5, 3]}
derivation: |
  IoU is 1/11. The enclosing box is 5 x 3, and 4 of its 15 are uncovered: GIoU 1/11 - 4/15. The centres are
  2 and 1 apart: DIoU 1/11 - 5/34. v is 4 / pi^2 * (atan 2 - atan 1)^2 = 0.041956, which takes 0.001851
  more.
expect:
  coco iou_variant=giou: {iou: [[-29/165]]}
  coco iou_variant=diou: {iou: [[-21/374]]}
  coco iou_variant=ciou: {iou: [[-0.0580007]]}
