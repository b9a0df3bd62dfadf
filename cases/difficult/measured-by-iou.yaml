format: 1
title: A small box inside a difficult object is a false positive
rules: [C2, O1]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [100, 0, 200, 10], difficult: true}
detections:
  - {box: [100, 0, 130, 10], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.8}
derivation: |
  The first detection overlaps the difficult object by 31/101, too little: FP, TP, and VOC's AP is 1/2.
  Measuring it as a crowd would give 1.
  Under COCO the ranks are the same, with two objects.
  The envelope is 1/2 up to recall 1/2, and 0 beyond. 101-point: (51 * 1/2) / 101 = 51/202.
expect:
  coco: {AP: 51/202}
  voc2007: {outcomes: [FP, TP], AP: 1/2}
  voc2010: {outcomes: [FP, TP], AP: 1/2}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 4c11185a80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 4c11185a80fa
