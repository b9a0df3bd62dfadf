format: 1
title: A box shifted by half its width
rules: [O1]
task: iou
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [5, 0, 15, 10]}
derivation: |
  They share 50 of 150: 1/3. With inclusive pixels, 66 of 176: 3/8. Over one box's area it would be 1/2.
expect:
  coco: {iou: [[1/3]]}
  voc2007: {iou: [[3/8]]}
  voc2010: {iou: [[3/8]]}
