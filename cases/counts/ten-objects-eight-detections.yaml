format: 1
title: Five of eight detections find five of ten objects
rules: [P1]
score_threshold: 0.25
objects:
  - {box: [0, 0, 10, 10], repeat: 10, step: {x: 20}}
detections:
  - {box: [0, 0, 10, 10], score: 0.9, repeat: 5, step: {x: 20, score: -0.05}}
  - {box: [0, 20, 10, 30], score: 0.6, repeat: 3, step: {x: 20, score: -0.05}}
derivation: |
  All eight pass the score threshold. TP is 5, FP 3 and FN 5, so precision is 5/8, recall 1/2, and F1 10 / (10
  + 3 + 5) = 5/9.
  The plain mean of precision and recall would be 9/16.
expect:
  coco: {TP: 5, FP: 3, FN: 5, precision: 5/8, recall: 1/2, F1: 5/9}
  voc2007: {TP: 5, FP: 3, FN: 5, precision: 5/8, recall: 1/2, F1: 5/9}
  voc2010: {TP: 5, FP: 3, FN: 5, precision: 5/8, recall: 1/2, F1: 5/9}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 38a1bfa880fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 38a1bfa880fa
