format: 1
title: Two squares, one step apart on each axis
rules: [O1, B4]
task: iou
objects:
  - {box: [0, 0, 4, 4]}
detections:
  - {box: [1, 1, 5, 5]}
derivation: |
  They share 3 * 3 of 16 + 16 - 9: 9/23. With inclusive pixels, 4 * 4 of 25 + 25 - 16: 8/17. Leaving the
  shared part in the union gives 9/32.
expect:
  coco: {iou: [[9/23]]}
  voc2007: {iou: [[8/17]]}
  voc2010: {iou: [[8/17]]}
  coco overlap=iosum: {iou: [[9/32]]}
