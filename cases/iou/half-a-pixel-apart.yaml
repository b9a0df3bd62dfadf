format: 1
title: The added pixel bridges a gap of half a pixel
rules: [B4, B5]
task: iou
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [10.5, 0, 20.5, 10]}
  - {box: [0, 10.5, 10, 20.5]}
derivation: |
  On continuous coordinates the boxes share nothing. With inclusive pixels each intersection is 10 - 10.5 + 1
  across the gap and 11 along it: 5.5 of 121 + 121 - 5.5, which is 1/43.
  Testing for a gap before adding the pixel gives 0.
expect:
  coco: {iou: [[0, 0]]}
  voc2007: {iou: [[1/43, 1/43]]}
  voc2010: {iou: [[1/43, 1/43]]}
  voc2010 intersection=zero-if-apart: {iou: [[0, 0]]}
