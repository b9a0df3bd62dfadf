format: 1
title: A difficult object absorbs any number of detections
rules: [C4, C2]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 30, 10], difficult: true}
detections:
  - {box: [20, 0, 30, 10], score: 0.9}
  - {box: [20, 0, 30, 10], score: 0.8}
  - {box: [20, 0, 30, 10], score: 0.7}
  - {box: [0, 0, 10, 10], score: 0.6}
derivation: |
  Under VOC all three detections of it are ignored, so AP is 1. If it absorbed only one, AP would be 1/3.
  Under COCO it is taken once: TP, FP, FP, TP.
  The envelope is 1 up to recall 1/2, and 1/2 up to recall 1. 101-point: (51 + 50 * 1/2) / 101 = 76/101.
expect:
  coco: {outcomes: [TP, FP, FP, TP], AP: 76/101}
  voc2007: {outcomes: [ignored, ignored, ignored, TP], AP: 1}
  voc2010: {outcomes: [ignored, ignored, ignored, TP], AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input fb12d66480fa
  voc2010: VOC devkit 2012 in Octave 7.3, input fb12d66480fa
