format: 1
title: Two squares, one step apart on one axis
rules: [O1]
task: iou
objects:
  - {box: [1, 0, 5, 4]}
detections:
  - {box: [1, 1, 5, 5]}
derivation: |
  They share 4 * 3 of 16 + 16 - 12: 3/5, not the 0.57 that is sometimes quoted. With inclusive pixels, 20 of
  30: 2/3.
expect:
  coco: {iou: [[3/5]]}
  voc2007: {iou: [[2/3]]}
  voc2010: {iou: [[2/3]]}
