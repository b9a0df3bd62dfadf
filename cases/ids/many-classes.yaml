format: 1
title: Every class is scored, beyond 80 or 91
rules: [S3, A1]
objects:
  - {box: [0, 0, 10, 10], class: 1, repeat: 96, step: {class: 1}}
detections:
  - {box: [0, 0, 10, 10], score: 0.9, class: 92, repeat: 5, step: {class: 1, score: -0.1}}
derivation: |
  Only the last five of 96 classes are found, so AP is 5/96. Stopping at class 80 or 91 would give 0.
expect:
  coco: {AP: 5/96}
  voc2007: {AP: 5/96}
  voc2010: {AP: 5/96}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input a0e1f2209457
  voc2010: VOC devkit 2012 in Octave 7.3, input a0e1f2209457
