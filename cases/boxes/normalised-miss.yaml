format: 1
title: Normalised boxes gain no pixel
rules: [B2, B4]
objects:
  - {box: [0.125, 0.125, 0.375, 0.375]}
detections:
  - {box: [0.125, 0.125, 0.375, 0.234375], score: 0.9}
derivation: |
  The detection has 7/16 of the object's height, a miss, so COCO gives 0.
  Adding 1 to each side, as VOC does, makes the overlap (1 + 7/64) / (1 + 1/4) = 71/80, a hit, and AP50 1.
expect:
  coco: {AP: 0, AP50: 0}
  voc2007: {AP: 1}
  voc2010: {AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 13d8fe3780fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 13d8fe3780fa
