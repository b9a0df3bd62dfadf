format: 1
title: GIoU nears -1 for boxes that are far apart
rules: [V1, V2]
task: iou
objects:
  - {box: [0, 0, 1, 1]}
detections:
  - {box: [9, 9, 10, 10]}
derivation: |
  98 of the enclosing 100 are uncovered. The squared distance is 162, and the squared diagonal 200.
expect:
  coco iou_variant=giou: {iou: [[-49/50]]}
  coco iou_variant=diou: {iou: [[-81/100]]}
  coco iou_variant=ciou: {iou: [[-81/100]]}
