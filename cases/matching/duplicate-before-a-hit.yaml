format: 1
title: A second detection of the same object is a false positive
rules: [M4]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 30, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.8}
  - {box: [20, 0, 30, 10], score: 0.7}
derivation: |
  The first detection takes the first object, so the second finds it taken: TP, FP, TP.
  The envelope is 1 up to recall 1/2, and 2/3 from there to recall 1.
  All-point: (1 + 2/3) / 2 = 5/6. 11-point: (6 + 5 * 2/3) / 11 = 28/33.
  101-point: (51 + 50 * 2/3) / 101 = 253/303. Ignoring the duplicate would give 1.
  If an object can be matched any number of times, all three are hits.
expect:
  coco: {outcomes: [TP, FP, TP], AP: 253/303, TP: 2, FP: 1, per_class: {1: 253/303}, APl: undefined}
  voc2007: {AP: 28/33}
  voc2010: {outcomes: [TP, FP, TP], AP: 5/6}
  coco duplicates=ignored: {outcomes: [TP, ignored, TP], AP: 1}
  coco duplicates=true-positive: {outcomes: [TP, TP, TP], TP: 3, FP: 0}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 57a07e6180fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 57a07e6180fa
