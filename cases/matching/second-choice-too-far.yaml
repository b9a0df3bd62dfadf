format: 1
title: A second choice must reach the threshold too
rules: [M5, M2]
objects:
  - {box: [0, 0, 100, 10]}
  - {box: [40, 0, 140, 10]}
detections:
  - {box: [0, 0, 100, 10], score: 0.9}
  - {box: [0, 0, 100, 10], score: 0.8}
derivation: |
  The second detection overlaps the free object by only 60/140, or 61/141 with inclusive pixels: TP, FP.
  The envelope is 1 up to recall 1/2, and 0 beyond. All-point: 1/2. 11-point: 6/11. 101-point: 51/101.
  Testing the best overlap, then taking the best free object, would give 1.
expect:
  coco: {outcomes: [TP, FP], AP: 51/101}
  voc2007: {outcomes: [TP, FP], AP: 6/11}
  voc2010: {outcomes: [TP, FP], AP: 1/2}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input d1fa72ab80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input d1fa72ab80fa
