format: 1
title: The hundredth detection is scored
rules: [S2]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [200, 0, 210, 10], score: 0.9, repeat: 99, step: {y: 1, score: -0.005}}
  - {box: [0, 0, 10, 10], score: 0.3}
derivation: |
  After 99 misses the hit has precision 1/100, and so AP is 1/100. Any lower cap would give 0.
expect:
  coco: {AP: 1/100, TP: 1, FP: 99, AR10: 0, AR100: 1}
  voc2007: {AP: 1/100, TP: 1, FP: 99}
  voc2010: {AP: 1/100, TP: 1, FP: 99}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 72f98f3980fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 72f98f3980fa
