format: 1
title: A second choice goes before a later detection's first
rules: [M5, R1]
objects:
  - {box: [0, 0, 100, 10]}
  - {box: [20, 0, 120, 10]}
detections:
  - {box: [0, 0, 100, 10], score: 0.9}
  - {box: [7, 0, 107, 10], score: 0.8}
  - {box: [30, 0, 130, 10], score: 0.7}
derivation: |
  The first object goes to the first detection. The others overlap the second object by 87/113 = 0.77 and
  90/110 = 0.82. Under COCO the ranks are TP, TP, FP at six thresholds, TP, FP, TP at 0.8, and TP, FP, FP at
  three. AP is (6 + 253/303 + 3 * 51/101) / 10 = 253/303, and AP50 is 1.
  Under VOC the second detection chooses the taken object: TP, FP, TP.
  The envelope is 1 up to recall 1/2, and 2/3 up to recall 1. All-point: (1 + 2/3) / 2 = 5/6. 11-point:
  (6 + 5 * 2/3) / 11 = 28/33.
  Making pairs in order of overlap would give COCO an AP50 of 253/303.
  Ordering the detections by their best overlaps, 1, 93/107 and 90/110, leaves them as they are.
expect:
  coco: {outcomes: [TP, TP, FP], AP: 253/303, AP50: 1}
  voc2007: {outcomes: [TP, FP, TP], AP: 28/33}
  voc2010: {outcomes: [TP, FP, TP], AP: 5/6}
  coco match_order=pairs: {outcomes: [TP, FP, TP], AP50: 253/303}
  coco match_order=overlap: {AP50: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 3603020f80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 3603020f80fa
