format: 1
title: A detection beside the object scores 0
rules: [M1, A3]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [20, 0, 30, 10], score: 0.9}
derivation: |
  The boxes share nothing, so the detection is a false positive and the object is missed. Precision is 0 at
  every recall, so AP is 0.
  A curve that starts at precision 1 would earn 1/101 or 1/11 at recall 0.
  It earns nothing at any other point.
expect:
  coco: {outcomes: [FP], AP: 0, TP: 0, FP: 1, FN: 1, precision: 0, recall: 0, F1: 0}
  voc2007: {outcomes: [FP], AP: 0, TP: 0, FP: 1, FN: 1, precision: 0, recall: 0, F1: 0}
  voc2010: {outcomes: [FP], AP: 0, TP: 0, FP: 1, FN: 1, precision: 0, recall: 0, F1: 0}
  coco curve_start=one: {AP: 1/101}
  voc2007 curve_start=one: {AP: 1/11}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input e5d1a1dc80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input e5d1a1dc80fa
