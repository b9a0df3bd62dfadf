format: 1
title: Each protocol reads only its own flag
rules: [C2, C1, O2]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [100, 0, 200, 10], crowd: true, difficult: true}
detections:
  - {box: [100, 0, 200, 10], score: 0.9}
  - {box: [100, 0, 130, 10], score: 0.8}
  - {box: [0, 0, 10, 10], score: 0.7}
derivation: |
  Under COCO the region is a crowd, and both detections on it are ignored, so AP is 1.
  Under VOC it is difficult. The second detection overlaps it by only 31/101: ignored, FP, TP, and AP is 1/2.
  Reading the other flag swaps the two answers.
expect:
  coco: {outcomes: [ignored, ignored, TP], AP: 1}
  voc2007: {outcomes: [ignored, FP, TP], AP: 1/2}
  voc2010: {outcomes: [ignored, FP, TP], AP: 1/2}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input b41afb6b80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input b41afb6b80fa
