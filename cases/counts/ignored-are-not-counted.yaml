format: 1
title: An ignored detection is neither TP nor FP
rules: [P1, C1, C2]
score_threshold: 0.25
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 30, 10], crowd: true, difficult: true}
  - {box: [40, 0, 50, 10], crowd: true, difficult: true}
detections:
  - {box: [20, 0, 30, 10], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.8}
  - {box: [200, 0, 210, 10], score: 0.7}
derivation: |
  The flagged objects are ignored under every protocol, and so is the first detection. That leaves TP 1, FP 1
  and FN 0.
  Taking FP as detections less hits would give 2, and FN as objects less hits would give 2.
expect:
  coco: {outcomes: [ignored, TP, FP], TP: 1, FP: 1, FN: 0, precision: 1/2, recall: 1, F1: 2/3}
  voc2007: {outcomes: [ignored, TP, FP], TP: 1, FP: 1, FN: 0, precision: 1/2, recall: 1, F1: 2/3}
  voc2010: {outcomes: [ignored, TP, FP], TP: 1, FP: 1, FN: 0, precision: 1/2, recall: 1, F1: 2/3}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input a159735e80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input a159735e80fa
