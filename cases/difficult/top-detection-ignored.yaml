format: 1
title: A detection of a difficult object is ignored
rules: [C2]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 30, 10], difficult: true}
detections:
  - {box: [20, 0, 30, 10], score: 0.9}
  - {box: [200, 0, 210, 10], score: 0.8}
  - {box: [0, 0, 10, 10], score: 0.7}
derivation: |
  Under VOC the ranks are ignored, FP, TP, so AP is 1/2. Dropping the difficult object would give 1/3, and
  precision at the first rank is 0/0.
  Under COCO they are TP, FP, TP.
  The envelope is 1 up to recall 1/2, and 2/3 up to recall 1. 101-point: (51 + 50 * 2/3) / 101 = 253/303.
  COCO with difficult=ignored has VOC's ranks. If the match is ignored but the object counts towards recall,
  precision is 1/2 up to recall 1/2. All-point: 1/4.
expect:
  coco: {outcomes: [TP, FP, TP], AP: 253/303}
  voc2007: {outcomes: [ignored, FP, TP], AP: 1/2, TP: 1, FP: 1, FN: 0}
  voc2010: {outcomes: [ignored, FP, TP], AP: 1/2, TP: 1, FP: 1, FN: 0}
  coco difficult=ignored: {outcomes: [ignored, FP, TP], AP: 1/2}
  voc2010 difficult=dropped: {outcomes: [FP, FP, TP], AP: 1/3}
  voc2010 difficult=counted: {outcomes: [ignored, FP, TP], AP: 1/4}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 7c2facff80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 7c2facff80fa
