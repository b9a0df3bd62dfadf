format: 1
title: Boxes that touch share nothing, or one line of pixels
rules: [B5, B4]
task: iou
objects:
  - {box: [10, 10, 20, 20]}
detections:
  - {box: [20, 10, 30, 20]}
  - {box: [10, 20, 20, 30]}
  - {box: [0, 10, 10, 20]}
  - {box: [10, 0, 20, 10]}
  - {box: [20, 20, 30, 30]}
derivation: |
  On continuous coordinates an edge or a corner has no area, so all five are 0.
  With inclusive pixels an edge is 11 pixels of 231, which is 1/21, and the corner is 1 of 241.
  Those are 0 too if boxes that touch share nothing, and stay if that holds only for boxes with a gap.
expect:
  coco: {iou: [[0, 0, 0, 0, 0]]}
  voc2007: {iou: [[1/21, 1/21, 1/21, 1/21, 1/241]]}
  voc2010: {iou: [[1/21, 1/21, 1/21, 1/21, 1/241]]}
  voc2010 intersection=zero-if-touching: {iou: [[0, 0, 0, 0, 0]]}
  voc2010 intersection=zero-if-apart: {iou: [[1/21, 1/21, 1/21, 1/21, 1/241]]}
