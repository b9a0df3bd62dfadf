format: 1
title: Class 0 is a class, not the background
rules: [S3]
objects:
  - {box: [0, 0, 10, 10], class: 0}
  - {box: [20, 0, 30, 10], class: 1}
detections:
  - {box: [200, 0, 210, 10], score: 0.9, class: 0}
  - {box: [0, 0, 10, 10], score: 0.8, class: 0}
  - {box: [20, 0, 30, 10], score: 0.7, class: 1}
derivation: |
  Class 0 is FP, TP, with AP 1/2. Class 1 has 1. The mean is 3/4; skipping class 0 would give 1.
expect:
  coco: {AP: 3/4, per_class: {0: 1/2, 1: 1}}
  voc2007: {AP: 3/4, per_class: {0: 1/2, 1: 1}}
  voc2010: {AP: 3/4, per_class: {0: 1/2, 1: 1}}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 8c3d6a0a9370
  voc2010: VOC devkit 2012 in Octave 7.3, input 8c3d6a0a9370
