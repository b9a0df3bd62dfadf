format: 1
title: NMS takes boxes and scores that are slices of one table
rules: [H4]
task: nms
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [0, 0, 10, 9], score: 0.8}
  - {box: [20, 0, 30, 10], score: 0.7}
dtype: strided
derivation: |
  The second box has IoU 9/10 with the first, or 10/11 with inclusive pixels, and is dropped. The third is apart.
  Reading the memory as if it were contiguous would give other boxes.
expect:
  coco: {kept: [0, 2]}
  voc2007: {kept: [0, 2]}
  voc2010: {kept: [0, 2]}
