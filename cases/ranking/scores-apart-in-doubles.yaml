format: 1
title: Scores that float32 cannot tell apart are not tied
rules: [R1]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [200, 0, 210, 10], score: 0.5}
  - {box: [0, 0, 10, 10], score: 0.500000001}
derivation: |
  The hit's score is higher by 1e-9, so the ranks are TP, FP and AP is 1.
  In float32 the scores are equal, the miss goes first, and AP is 1/2.
expect:
  coco: {AP: 1}
  voc2007: {AP: 1}
  voc2010: {AP: 1}
  coco scores=float32: {AP: 1/2}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 9d1c864580fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 9d1c864580fa
