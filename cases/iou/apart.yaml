format: 1
title: Boxes apart share nothing, on whichever side
rules: [O1]
task: iou
objects:
  - {box: [20, 20, 30, 30]}
detections:
  - {box: [40, 40, 50, 50]}
  - {box: [0, 0, 10, 10]}
  - {box: [31, 20, 41, 30]}
  - {box: [20, 31, 30, 41]}
  - {box: [12, 22, 18, 28]}
  - {box: [22, 0, 28, 10]}
derivation: |
  No detection meets the object, even with inclusive pixels, so all are 0.
  Unclamped, the first two have two negative sides and an overlap of 1, and the others a negative overlap.
expect:
  coco: {iou: [[0, 0, 0, 0, 0, 0]]}
  voc2007: {iou: [[0, 0, 0, 0, 0, 0]]}
  voc2010: {iou: [[0, 0, 0, 0, 0, 0]]}
