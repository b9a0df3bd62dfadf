format: 1
title: Precision of no detections is undefined
rules: [A6, P1]
score_threshold: 0.75
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.5}
derivation: |
  No detection counts, so precision is 0/0: undefined, not 0 or 1. Recall and F1 are 0/1. AP is still 1.
  The setting undefined_ratio puts 0 or 1 in place of that precision, and leaves the defined ratios.
expect:
  coco: {TP: 0, FP: 0, FN: 1, precision: undefined, recall: 0, F1: 0, AP: 1}
  voc2007: {TP: 0, FP: 0, FN: 1, precision: undefined, recall: 0, F1: 0, AP: 1}
  voc2010: {TP: 0, FP: 0, FN: 1, precision: undefined, recall: 0, F1: 0, AP: 1}
  coco undefined_ratio=zero: {precision: 0}
  coco undefined_ratio=one: {precision: 1, recall: 0, F1: 0}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input e6ca63eb80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input e6ca63eb80fa
