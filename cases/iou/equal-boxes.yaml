format: 1
title: A box overlaps itself by 1
rules: [O1]
task: iou
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [0, 0, 10, 10]}
derivation: |
  The intersection is the union, so the IoU is 1. A pixel added to the intersection alone gives 121/79.
expect:
  coco: {iou: [[1]]}
  voc2007: {iou: [[1]]}
  voc2010: {iou: [[1]]}
