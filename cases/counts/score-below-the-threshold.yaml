format: 1
title: The score threshold cuts the counts, but not AP
rules: [P1, S1]
score_threshold: 0.5
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 30, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.75}
  - {box: [20, 0, 30, 10], score: 0.4921875}
  - {box: [200, 0, 210, 10], score: 0.25}
derivation: |
  Only the first detection counts: TP 1, FP 0, and FN 1, since the second object is found too late. F1 is 2/3.
  The curve is TP, TP, FP, so AP is 1. Cutting it at the score threshold would give about 1/2.
expect:
  coco: {TP: 1, FP: 0, FN: 1, precision: 1, recall: 1/2, F1: 2/3, AP: 1, AR100: 1}
  voc2007: {TP: 1, FP: 0, FN: 1, precision: 1, recall: 1/2, F1: 2/3, AP: 1}
  voc2010: {TP: 1, FP: 0, FN: 1, precision: 1, recall: 1/2, F1: 2/3, AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 827cc62680fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 827cc62680fa
