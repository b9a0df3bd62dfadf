format: 1
title: DIoU sees where a box lies inside another, and GIoU does not
rules: [V2, V1]
task: iou
objects:
  - {box: [0, 0, 4, 4]}
detections:
  - {box: [0, 0, 2, 2]}
derivation: |
  IoU is 1/4, with nothing uncovered. The centres are 1 and 1 apart and the squared diagonal is 32: DIoU 1/4
  - 2/32.
expect:
  coco iou_variant=giou: {iou: [[1/4]]}
  coco iou_variant=diou: {iou: [[3/16]]}
  coco iou_variant=ciou: {iou: [[3/16]]}
