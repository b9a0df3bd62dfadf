format: 1
title: A detection that equals a crowd is not a hit
rules: [C1]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 30, 10], crowd: true}
detections:
  - {box: [20, 0, 30, 10], score: 0.9}
  - {box: [200, 0, 210, 10], score: 0.8}
  - {box: [0, 0, 10, 10], score: 0.7}
derivation: |
  Under COCO the ranks are ignored, FP, TP, so AP is 1/2. Counting the first as a hit would give 253/303, and
  as a miss 1/3.
  Under VOC they are TP, FP, TP.
  The envelope is 1 up to recall 1/2, and 2/3 up to recall 1. All-point: (1 + 2/3) / 2 = 5/6. 11-point:
  (6 + 5 * 2/3) / 11 = 28/33.
expect:
  coco: {outcomes: [ignored, FP, TP], AP: 1/2}
  voc2007: {outcomes: [TP, FP, TP], AP: 28/33}
  voc2010: {outcomes: [TP, FP, TP], AP: 5/6}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 9d71ba6380fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 9d71ba6380fa
