format: 1
title: Ratios come from the counts of all classes together
rules: [P1]
score_threshold: 0.25
objects:
  - {box: [0, 0, 10, 10], class: cat, repeat: 3, step: {x: 20}}
  - {box: [60, 0, 70, 10], class: dog, repeat: 2, step: {x: 20}}
detections:
  - {box: [0, 0, 10, 10], score: 0.9, class: cat, repeat: 3, step: {x: 20, score: -0.1}}
  - {box: [60, 0, 70, 10], score: 0.6, class: dog}
  - {box: [200, 0, 210, 10], score: 0.5, class: dog}
  - {box: [220, 0, 230, 10], score: 0.4, class: dog}
derivation: |
  The cats have TP 3. The dogs have TP 1, FP 2 and FN 1. So precision is 4/6, recall 4/5 and F1 8/11.
  Means over the classes would give recall 3/4 and F1 7/10.
expect:
  coco: {TP: 4, FP: 2, FN: 1, precision: 2/3, recall: 4/5, F1: 8/11}
  voc2007: {TP: 4, FP: 2, FN: 1, precision: 2/3, recall: 4/5, F1: 8/11}
  voc2010: {TP: 4, FP: 2, FN: 1, precision: 2/3, recall: 4/5, F1: 8/11}
  coco ratios=by-class: {recall: 3/4, F1: 7/10}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 392f26541fac
  voc2010: VOC devkit 2012 in Octave 7.3, input 392f26541fac
