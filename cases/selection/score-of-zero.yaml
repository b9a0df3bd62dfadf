format: 1
title: A score of 0 counts, and comes last
rules: [S1]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [200, 0, 210, 10], score: 0.5}
  - {box: [0, 0, 10, 10], score: 0}
derivation: |
  The ranks are FP, TP, so AP is 1/2. Dropping the zero would give 0, and taking it for a missing score of 1
  would give 1.
expect:
  coco: {outcomes: [FP, TP], AP: 1/2}
  voc2007: {outcomes: [FP, TP], AP: 1/2}
  voc2010: {outcomes: [FP, TP], AP: 1/2}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 2b7bbac880fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 2b7bbac880fa
