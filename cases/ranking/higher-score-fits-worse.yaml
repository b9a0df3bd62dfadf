format: 1
title: The higher score goes first, though the other fits better
rules: [R1, M4, M7]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [0, 0, 9, 10], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.8}
derivation: |
  The overlaps are 9/10 and 1. At the nine thresholds up to 0.9 the ranks are TP, FP, with AP 1. At 0.95 they
  are FP, TP, with AP 1/2. COCO's AP is (9 + 1/2) / 10 = 19/20.
  Giving the object to the better overlap would make AP 1/2.
expect:
  coco: {outcomes: [TP, FP], AP: 19/20, AP50: 1}
  voc2007: {outcomes: [TP, FP], AP: 1}
  voc2010: {outcomes: [TP, FP], AP: 1}
confirmed: {voc2007: VOC devkit 2007 in Octave 7.3, voc2010: VOC devkit 2012 in Octave 7.3}
