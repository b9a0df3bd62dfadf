format: 1
title: Negative scores count, in their order
rules: [S1, R1]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [0, 0, 10, 10], score: -3}
  - {box: [200, 0, 210, 10], score: -0.5}
derivation: |
  The miss has the higher score: FP, TP, and AP is 1/2.
  Dropping negative scores would give 0. Clipping them to 0, or ranking by magnitude, would give 1.
expect:
  coco: {outcomes: [TP, FP], AP: 1/2}
  voc2007: {outcomes: [TP, FP], AP: 1/2}
  voc2010: {outcomes: [TP, FP], AP: 1/2}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input b96aac6780fa
  voc2010: VOC devkit 2012 in Octave 7.3, input b96aac6780fa
