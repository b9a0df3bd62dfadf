format: 1
title: Low scores keep their digits
rules: [R1, S1]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [200, 0, 210, 10], score: 0.0021}
  - {box: [0, 0, 10, 10], score: 0.0024}
derivation: |
  The hit has the higher score: TP, FP, and AP is 1.
  To three decimals the scores tie, the miss goes first, and AP is 1/2. They are still apart in float16.
expect:
  coco: {AP: 1}
  voc2007: {AP: 1}
  voc2010: {AP: 1}
  coco scores=3: {AP: 1/2}
  coco scores=float16: {AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 3cffbbc180fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 3cffbbc180fa
