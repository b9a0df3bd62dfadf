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
  Those are -1 * 10 of 210, twice; -2 * 6 of 148; and 6 * -10 of 220.
  Clamped before the pixel is added, a side across a gap is 1. They share 1 of 241, twice; 11 of 231, twice; 7
  of 121 + 49 - 7; and 7 of 121 + 77 - 7.
expect:
  coco: {iou: [[0, 0, 0, 0, 0, 0]]}
  voc2007: {iou: [[0, 0, 0, 0, 0, 0]]}
  voc2010: {iou: [[0, 0, 0, 0, 0, 0]]}
  coco intersection=unclamped: {iou: [[1, 1, -1/21, -1/21, -3/37, -3/11]]}
  voc2010 intersection=clamped-first: {iou: [[1/241, 1/241, 1/21, 1/21, 7/163, 7/191]]}
