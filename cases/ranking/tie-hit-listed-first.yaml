format: 1
title: "Tied scores are ranked one by one: a hit, then a miss"
rules: [R2]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.5}
  - {box: [200, 0, 210, 10], score: 0.5}
derivation: |
  As listed the ranks are TP, FP, so AP is 1. The reverse order, or one point for the whole tie, would give
  1/2.
  As one block, the two reach recall 1 together, at precision 1/2.
expect:
  coco: {AP: 1}
  voc2007: {AP: 1}
  voc2010: {AP: 1}
  coco tied_ranks=block: {AP: 1/2}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 35314ab980fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 35314ab980fa
