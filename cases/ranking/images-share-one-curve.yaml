format: 1
title: Detections of all images are ranked together
rules: [P2, R1, A1]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [0, 0, 10, 10], image: 2}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [200, 0, 210, 10], score: 0.5}
  - {box: [0, 0, 10, 10], score: 0.7, image: 2}
derivation: |
  By score the ranks are TP, TP, FP, so AP is 1.
  Running through the images in turn would give TP, FP, TP, and about 5/6.
expect:
  coco: {outcomes: [TP, FP, TP], AP: 1}
  voc2007: {outcomes: [TP, FP, TP], AP: 1}
  voc2010: {outcomes: [TP, FP, TP], AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 01166fe69cd5
  voc2010: VOC devkit 2012 in Octave 7.3, input 01166fe69cd5
