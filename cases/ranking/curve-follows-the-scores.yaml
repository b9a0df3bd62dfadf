format: 1
title: The curve runs by falling score, not as listed
rules: [R1, P2]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.3}
  - {box: [200, 0, 210, 10], score: 0.8}
derivation: |
  The miss has the higher score, so the ranks are FP, TP and AP is 1/2. As listed, or by rising score, it
  would be 1.
expect:
  coco: {outcomes: [TP, FP], AP: 1/2}
  voc2007: {outcomes: [TP, FP], AP: 1/2}
  voc2010: {outcomes: [TP, FP], AP: 1/2}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input e808f97680fa
  voc2010: VOC devkit 2012 in Octave 7.3, input e808f97680fa
