format: 1
title: Under VOC a duplicate does not fall back on a difficult object
rules: [M5, C3]
objects:
  - {box: [0, 0, 100, 10]}
  - {box: [0, 0, 72, 10], difficult: true}
  - {box: [200, 0, 210, 10]}
detections:
  - {box: [0, 0, 100, 10], score: 0.9}
  - {box: [0, 0, 100, 10], score: 0.8}
  - {box: [200, 0, 210, 10], score: 0.7}
derivation: |
  Under VOC the second detection chooses the taken object: TP, FP, TP, with two objects.
  The envelope is 1 up to recall 1/2, and 2/3 up to recall 1. All-point: (1 + 2/3) / 2 = 5/6. 11-point:
  (6 + 5 * 2/3) / 11 = 28/33.
  Falling back on the difficult one would give 1. Under COCO it takes that object, by 0.72, at five
  thresholds. At the other five the ranks are TP, FP, TP with three objects: (34 + 33 * 2/3) / 101 = 56/101.
  AP is (1 + 56/101) / 2 = 157/202.
expect:
  coco: {outcomes: [TP, TP, TP], AP: 157/202}
  voc2007: {outcomes: [TP, FP, TP], AP: 28/33}
  voc2010: {outcomes: [TP, FP, TP], AP: 5/6}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 60db233880fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 60db233880fa
