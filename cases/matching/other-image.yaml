format: 1
title: A detection cannot take an object of another image
rules: [M1]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 30, 10], image: 2}
detections:
  - {box: [20, 0, 30, 10], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.8, image: 2}
derivation: |
  Each detection lies where the other image has its object. Both are false positives, so AP is 0.
  Matching across images would give 1.
expect:
  coco: {outcomes: [FP, FP], AP: 0}
  voc2007: {outcomes: [FP, FP], AP: 0}
  voc2010: {outcomes: [FP, FP], AP: 0}
  coco joined_images=2: {AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 913f78689cd5
  voc2010: VOC devkit 2012 in Octave 7.3, input 913f78689cd5
