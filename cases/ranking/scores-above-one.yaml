format: 1
title: Scores above 1 keep their order
rules: [S1, R1]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [200, 0, 210, 10], score: 2}
  - {box: [0, 0, 10, 10], score: 7.5}
derivation: |
  The hit has the higher score: TP, FP, and AP is 1. Clipped to 1 the scores tie, the miss goes first, and AP
  is 1/2.
  That is what scores=clipped does.
expect:
  coco: {AP: 1}
  voc2007: {AP: 1}
  voc2010: {AP: 1}
  coco scores=clipped: {AP: 1/2}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 34a3a6cf80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 34a3a6cf80fa
