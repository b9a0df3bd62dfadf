format: 1
title: Boxes may cross with no corner inside each other
rules: [O1, B1]
task: iou
objects:
  - {box: [2, 10, 32, 14]}
detections:
  - {box: [12, 3, 18, 23]}
derivation: |
  They share 6 * 4 of 120 + 120 - 24: 1/9. With inclusive pixels, 7 * 5 of 155 + 147 - 35: 35/267. Testing for
  a corner inside the other box gives 0.
expect:
  coco: {iou: [[1/9]]}
  voc2007: {iou: [[35/267]]}
  voc2010: {iou: [[35/267]]}
