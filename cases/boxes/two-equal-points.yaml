format: 1
title: A box without area does not even overlap itself
rules: [B5]
objects:
  - {box: [5, 5, 5, 5]}
detections:
  - {box: [5, 5, 5, 5], score: 0.9}
derivation: |
  On continuous coordinates the point has no area and overlaps nothing, so COCO gives 0. Taking 0/0 for 1
  would give 1.
  With inclusive pixels both boxes are the same one pixel, so VOC gives 1.
expect:
  coco: {outcomes: [FP], AP: 0, APs: 0}
  voc2007: {outcomes: [TP], AP: 1}
  voc2010: {outcomes: [TP], AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 7c4c3cae80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 7c4c3cae80fa
