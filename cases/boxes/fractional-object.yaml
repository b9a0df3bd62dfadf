format: 1
title: Objects may have fractional corners too
rules: [B5]
objects:
  - {box: [0.625, 0.625, 2.375, 2.375]}
detections:
  - {box: [0.625, 0.625, 2.375, 2.375], score: 0.9}
derivation: |
  The boxes are equal, so AP is 1.
  Cutting only the detection to [0, 0, 2, 2] gives an overlap of 0.37, and rounding it to [1, 1, 2, 2] gives
  0.33. Either makes COCO's AP 0.
  So does rounding its position and size, to [1, 1, 3, 3], at 0.37. Rounding both boxes leaves them equal.
expect:
  coco: {AP: 1}
  voc2007: {AP: 1}
  voc2010: {AP: 1}
  coco coordinates=rounded-detections: {AP: 0}
  coco coordinates=rounded-detections-xywh: {AP: 0}
  coco coordinates=rounded: {AP: 1}
  coco coordinates=rounded-xywh: {AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 25b2f6a580fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 25b2f6a580fa
