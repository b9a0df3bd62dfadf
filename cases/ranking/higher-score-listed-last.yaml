format: 1
title: Detections choose by score, not as listed
rules: [R1, M4]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [0, 0, 9, 10], score: 0.8}
  - {box: [0, 0, 10, 10], score: 0.9}
derivation: |
  The second detection has the higher score and equals the object, so it is a hit at every threshold, and AP
  is 1.
  Choosing as listed would put a false positive first, and AP50 would be 1/2.
  So would letting the lowest score choose first. The first listed, at 9/10, then holds the object at nine
  thresholds, and the best detection hits only at 0.95: AR1 is 1/10. Matched afresh and alone, the best has
  AR1 1, and the first listed 9/10.
expect:
  coco: {outcomes: [FP, TP], AP: 1}
  voc2007: {outcomes: [FP, TP], AP: 1}
  voc2010: {outcomes: [FP, TP], AP: 1}
  coco match_order=lowest-score: {outcomes: [TP, FP], AP50: 1/2}
  coco match_order=input: {outcomes: [TP, FP], AP50: 1/2, AR1: 1/10}
  coco match_order=input recall_matching=own: {AR1: 1}
  coco recall_matching=as-listed: {AR1: 9/10}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 6739921f80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 6739921f80fa
