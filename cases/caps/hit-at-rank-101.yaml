format: 1
title: COCO does not score the hundred and first detection
rules: [S2]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [200, 0, 210, 10], score: 0.9, repeat: 100, step: {y: 1, score: -0.005}}
  - {box: [0, 0, 10, 10], score: 0.3}
derivation: |
  COCO keeps the 100 misses, so AP is 0. VOC has no cap: the hit has precision 1/101, and so AP is 1/101.
  A cap that is missing, or one too high, gives COCO 1/101 too.
expect:
  coco: {AP: 0, AR100: 0, TP: 0, FP: 100}
  voc2007: {AP: 1/101, TP: 1}
  voc2010: {AP: 1/101, TP: 1}
  coco max_dets=none: {AP: 1/101}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input a0d74b9580fa
  voc2010: VOC devkit 2012 in Octave 7.3, input a0d74b9580fa
