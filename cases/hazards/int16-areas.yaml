format: 1
title: Areas may pass the range of int16
rules: [H4]
task: iou
dtype: int16
objects:
  - {box: [0, 0, 300, 300]}
detections:
  - {box: [150, 0, 450, 300]}
derivation: |
  The boxes share 150 of 450 columns: 1/3, or 151/451 with inclusive pixels. Each area is 90000, which wraps
  in int16.
expect:
  coco: {iou: [[1/3]]}
  voc2007: {iou: [[151/451]]}
  voc2010: {iou: [[151/451]]}
