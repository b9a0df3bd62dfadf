format: 1
title: For concentric boxes of one shape every variant is the IoU
rules: [V2, V1, V3]
task: iou
objects:
  - {box: [0, 0, 4, 4]}
detections:
  - {box: [1, 1, 3, 3]}
derivation: |
  The outer box encloses both, the centres coincide, and v is 0. The distance between the corners, in place
  of the centres, would give 3/16.
expect:
  coco iou_variant=giou: {iou: [[1/4]]}
  coco iou_variant=diou: {iou: [[1/4]]}
  coco iou_variant=ciou: {iou: [[1/4]]}
