format: 1
title: The cap keeps the best scores, not the first listed
rules: [S2, R1]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [200, 0, 210, 10], score: 0.8, repeat: 100, step: {y: 1, score: -0.005}}
  - {box: [0, 0, 10, 10], score: 0.9}
derivation: |
  The hit is listed last but ranks first, so AP is 1. Cutting the list before sorting it would give 0.
expect:
  coco: {AP: 1, AR1: 1, FP: 99}
  voc2007: {AP: 1}
  voc2010: {AP: 1}
  coco cap_order=input: {AP: 0}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 253dc19b80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 253dc19b80fa
