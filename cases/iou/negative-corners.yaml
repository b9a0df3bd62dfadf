format: 1
title: Corners may be negative
rules: [B5]
task: iou
objects:
  - {box: [-10, -10, 10, 10]}
detections:
  - {box: [-20, -10, 0, 10]}
derivation: |
  They share 10 of 30 columns: 1/3, or 11/31 with inclusive pixels. Raising the corners to 0 leaves nothing to
  share.
expect:
  coco: {iou: [[1/3]]}
  voc2007: {iou: [[11/31]]}
  voc2010: {iou: [[11/31]]}
