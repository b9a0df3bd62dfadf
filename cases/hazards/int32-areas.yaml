format: 1
title: Areas may pass the range of int32
rules: [H4]
task: iou
dtype: int32
objects:
  - {box: [0, 0, 50000, 50000]}
detections:
  - {box: [25000, 0, 75000, 50000]}
derivation: |
  The boxes share 25000 of 75000 columns: 1/3, or 25001/75001 with inclusive pixels. Each area is 2.5e9, which
  wraps in int32.
expect:
  coco: {iou: [[1/3]]}
  voc2007: {iou: [[25001/75001]]}
  voc2010: {iou: [[25001/75001]]}
