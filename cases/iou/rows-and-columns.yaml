format: 1
title: The matrix has a row for each box of the first list
rules: [O1]
task: iou
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [0, 0, 40, 10]}
detections:
  - {box: [0, 0, 20, 10]}
  - {box: [0, 0, 5, 10]}
  - {box: [0, 0, 40, 10]}
derivation: |
  All boxes start at one corner and are equally high, so each IoU is the shorter width over the longer; with
  inclusive pixels each width gains 1.
  A transposed matrix has another shape, and areas broadcast along the wrong axis give other values.
expect:
  coco: {iou: [[1/2, 1/2, 1/4], [1/2, 1/8, 1]]}
  voc2007: {iou: [[11/21, 6/11, 11/41], [21/41, 6/41, 1]]}
  voc2010: {iou: [[11/21, 6/11, 11/41], [21/41, 6/41, 1]]}
