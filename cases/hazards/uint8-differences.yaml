format: 1
title: A difference of unsigned corners may be negative
rules: [H4]
task: iou
dtype: uint8
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [20, 0, 30, 10]}
derivation: |
  The boxes are apart, so the IoU is 0. In uint8 the intersection's width, 10 - 20, wraps to 246.
expect:
  coco: {iou: [[0]]}
  voc2007: {iou: [[0]]}
  voc2010: {iou: [[0]]}
