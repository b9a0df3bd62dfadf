format: 1
title: The IoU of boxes without area is 0, not 0/0
rules: [H6, B5]
task: iou
objects:
  - {box: [5, 5, 5, 5]}
detections:
  - {box: [5, 5, 5, 5]}
  - {box: [30, 30, 30, 39]}
  - {box: [0, 0, 9, 9]}
derivation: |
  On continuous coordinates a point shares no area with itself, with a distant line, or with a box around it.
  The first two unions are 0, where a bare division gives NaN.
  With inclusive pixels the point is one pixel: it equals itself, misses the line, and is 1 of the box's 100.
  If any two boxes without area have IoU 1, the point has 1 with itself and with the line.
expect:
  coco: {iou: [[0, 0, 0]]}
  voc2007: {iou: [[1, 0, 1/100]]}
  voc2010: {iou: [[1, 0, 1/100]]}
  coco empty_overlap=one: {iou: [[1, 1, 0]]}
