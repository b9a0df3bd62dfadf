format: 1
title: A detection smaller than a pixel is scored
rules: [S1]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [50, 0, 50.5, 0.5], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.8}
derivation: |
  The speck meets nothing: FP, TP, and AP is 1/2. Dropping boxes with an area below 1 would give 1.
expect:
  coco: {outcomes: [FP, TP], AP: 1/2}
  voc2007: {outcomes: [FP, TP], AP: 1/2}
  voc2010: {outcomes: [FP, TP], AP: 1/2}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input aab479fb80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input aab479fb80fa
