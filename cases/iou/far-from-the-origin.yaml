format: 1
title: Far from the origin, an IoU keeps its digits
rules: [B5, H9]
task: iou
objects:
  - {box: [33554435, 0, 33554441, 10]}
detections:
  - {box: [33554437, 0, 33554439, 10]}
derivation: |
  The detection covers 2 of 6 columns: 1/3, or 3/7 with inclusive pixels. In float32 the boxes are equal, and
  give 1.
expect:
  coco: {iou: [[1/3]]}
  voc2007: {iou: [[3/7]]}
  voc2010: {iou: [[3/7]]}
