format: 1
title: A duplicate after the last hit costs no AP
rules: [M4, P3]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.8}
derivation: |
  The ranks are TP, FP. Recall 1 is reached at precision 1, so AP is 1; the duplicate shows only in FP and
  precision.
  Counting it as a hit would take recall to 2.
expect:
  coco: {outcomes: [TP, FP], AP: 1, TP: 1, FP: 1, precision: 1/2, recall: 1, AR100: 1}
  voc2007: {outcomes: [TP, FP], AP: 1, TP: 1, FP: 1, precision: 1/2, recall: 1}
  voc2010: {outcomes: [TP, FP], AP: 1, TP: 1, FP: 1, precision: 1/2, recall: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input b3ef11c480fa
  voc2010: VOC devkit 2012 in Octave 7.3, input b3ef11c480fa
