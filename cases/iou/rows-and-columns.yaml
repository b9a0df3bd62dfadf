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
  The other formulas put the shorter width over the detection's (20, 5, 40), over the object's (10, 40), over
  itself, or for Dice over the mean of the two.
expect:
  coco: {iou: [[1/2, 1/2, 1/4], [1/2, 1/8, 1]]}
  voc2007: {iou: [[11/21, 6/11, 11/41], [21/41, 6/41, 1]]}
  voc2010: {iou: [[11/21, 6/11, 11/41], [21/41, 6/41, 1]]}
  coco overlap=ioa: {iou: [[1/2, 1, 1/4], [1, 1, 1]]}
  coco overlap=iog: {iou: [[1, 1/2, 1], [1/2, 1/8, 1]]}
  coco overlap=iomin: {iou: [[1, 1, 1], [1, 1, 1]]}
  coco overlap=dice: {iou: [[2/3, 2/3, 2/5], [2/3, 2/9, 1]]}
