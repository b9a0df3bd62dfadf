format: 1
title: IoU takes boxes that are slices of a wider table
rules: [H4]
task: iou
objects:
  - {box: [0, 0, 4, 4]}
detections:
  - {box: [1, 1, 5, 5]}
  - {box: [0, 0, 4, 4]}
dtype: strided
derivation: |
  The first pair shares 9 of 16 + 16 - 9 = 23, and the second is one box twice. Reading the memory as if it were
  contiguous would give other boxes.
expect:
  coco: {iou: [[9/23, 1]]}
