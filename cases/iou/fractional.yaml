format: 1
title: Fractional corners count as given
rules: [B5, O1]
task: iou
objects:
  - {box: [0.5, 0.25, 2.5, 1.75]}
detections:
  - {box: [1.25, 0.5, 3, 2.5]}
derivation: |
  They share 1.25 * 1.25 of 3 + 3.5 - 1.5625: 25/79. With inclusive pixels, 2.25 * 2.25 of 7.5 + 8.25 -
  5.0625: 9/19. Cut to whole numbers they give 1/5.
expect:
  coco: {iou: [[25/79]]}
  voc2007: {iou: [[9/19]]}
  voc2010: {iou: [[9/19]]}
