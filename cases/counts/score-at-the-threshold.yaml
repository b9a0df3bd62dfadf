format: 1
title: A score equal to the score threshold counts
rules: [P1]
score_threshold: 0.5
objects:
  - {box: [0, 0, 10, 10], class: cat}
  - {box: [20, 0, 30, 10], class: dog}
detections:
  - {box: [0, 0, 10, 10], score: 0.5, class: cat}
  - {box: [200, 0, 210, 10], score: 0.75, class: dog}
derivation: |
  Both detections count: one hit, one miss, and the dog is not found. A strict comparison would lose the hit.
expect:
  coco: {TP: 1, FP: 1, FN: 1, precision: 1/2, recall: 1/2, F1: 1/2}
  voc2007: {TP: 1, FP: 1, FN: 1, precision: 1/2, recall: 1/2, F1: 1/2}
  voc2010: {TP: 1, FP: 1, FN: 1, precision: 1/2, recall: 1/2, F1: 1/2}
  coco score_compare=strict: {TP: 0, FP: 1, FN: 2}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 88cb25961fac
  voc2010: VOC devkit 2012 in Octave 7.3, input 88cb25961fac
