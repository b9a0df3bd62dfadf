format: 1
title: Nothing is rounded before the pixel is added
rules: [B5, B4]
objects:
  - {box: [10, 0, 22, 10]}
detections:
  - {box: [10.75, 0, 16.375, 10], score: 0.9}
derivation: |
  With inclusive pixels the detection covers 6.625 of 13 columns, a hit: VOC gives 1. Rounding its corners
  leaves 6 of 13, a miss.
  On continuous coordinates it covers 5.625 of 12, so COCO gives 0. Rounding its width would make that a hit.
expect:
  coco: {AP: 0}
  voc2007: {AP: 1}
  voc2010: {AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input a0a9ab2880fa
  voc2010: VOC devkit 2012 in Octave 7.3, input a0a9ab2880fa
