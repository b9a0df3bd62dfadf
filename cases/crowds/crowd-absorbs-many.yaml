format: 1
title: A crowd absorbs any number of detections
rules: [C4]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 30, 10], crowd: true}
detections:
  - {box: [20, 0, 30, 10], score: 0.9}
  - {box: [20, 0, 30, 10], score: 0.8}
  - {box: [20, 0, 30, 10], score: 0.7}
  - {box: [0, 0, 10, 10], score: 0.6}
derivation: |
  Under COCO all three detections on the crowd are ignored, so AP is 1. If it absorbed only one, AP would be
  1/3.
  Under VOC it is taken once: TP, FP, FP, TP.
  The envelope is 1 up to recall 1/2, and 1/2 up to recall 1. All-point: (1 + 1/2) / 2 = 3/4. 11-point:
  (6 + 5 * 1/2) / 11 = 17/22.
  COCO with an ordinary crowd has those ranks too: (51 + 50 * 1/2) / 101 = 76/101. If the matches are ignored
  but the crowd counts towards recall, one of two is found: 51/101. If every detection on it is a hit, all
  four are.
expect:
  coco: {outcomes: [ignored, ignored, ignored, TP], AP: 1}
  voc2007: {outcomes: [TP, FP, FP, TP], AP: 17/22}
  voc2010: {outcomes: [TP, FP, FP, TP], AP: 3/4}
  coco flag_reusable=no: {outcomes: [ignored, FP, FP, TP], AP: 1/3}
  coco crowd=ordinary: {outcomes: [TP, FP, FP, TP], AP: 76/101}
  coco crowd=counted: {outcomes: [ignored, ignored, ignored, TP], AP: 51/101}
  coco crowd=findable: {outcomes: [TP, TP, TP, TP], TP: 4}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 13e0ada780fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 13e0ada780fa
