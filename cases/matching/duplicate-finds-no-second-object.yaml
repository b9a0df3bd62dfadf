format: 1
title: A duplicate adds no recall
rules: [M4]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 30, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.8}
derivation: |
  The ranks are TP, FP, and the second object is missed.
  The envelope is 1 up to recall 1/2, and 0 beyond. All-point: 1/2. 11-point: 6/11. 101-point: 51/101.
  Letting an object be taken twice would give 1.
expect:
  coco: {outcomes: [TP, FP], AP: 51/101}
  voc2007: {outcomes: [TP, FP], AP: 6/11}
  voc2010: {outcomes: [TP, FP], AP: 1/2}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 0835635480fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 0835635480fa
