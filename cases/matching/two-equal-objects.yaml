format: 1
title: Two equal objects are two objects
rules: [M5, M4]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.8}
derivation: |
  Under COCO the second detection takes the object that is still free, so AP is 1. Under VOC both choose the
  first object: TP, FP.
  The envelope is 1 up to recall 1/2, and 0 beyond. All-point: 1/2. 11-point: 6/11.
  Merging equal objects would give 1 under VOC, and an FP under COCO.
expect:
  coco: {outcomes: [TP, TP], AP: 1, TP: 2}
  voc2007: {outcomes: [TP, FP], AP: 6/11}
  voc2010: {outcomes: [TP, FP], AP: 1/2}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 581b2aa480fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 581b2aa480fa
