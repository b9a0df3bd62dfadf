format: 1
title: Matching is greedy, even if another pairing finds more
rules: [M3, R1]
objects:
  - {box: [24, 0, 124, 10]}
  - {box: [40, 0, 140, 10]}
detections:
  - {box: [24, 0, 124, 10], score: 0.9}
  - {box: [0, 0, 100, 10], score: 0.8}
derivation: |
  The first detection takes the first object, which it equals. The second reaches only that object, by 76/124,
  and finds it taken: TP, FP at every threshold.
  The envelope is 1 up to recall 1/2, and 0 beyond. All-point: 1/2. 11-point: 6/11. 101-point: 51/101.
  An optimal assignment would move the first detection to the second object (84/116), and AP50 would be 1.
expect:
  coco: {outcomes: [TP, FP], AP: 51/101}
  voc2007: {outcomes: [TP, FP], AP: 6/11}
  voc2010: {outcomes: [TP, FP], AP: 1/2}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input f3b755b080fa
  voc2010: VOC devkit 2012 in Octave 7.3, input f3b755b080fa
