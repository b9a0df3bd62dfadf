format: 1
title: One box may be a hit in two classes
rules: [M1, S1]
objects:
  - {box: [0, 0, 10, 10], class: cat}
  - {box: [0, 0, 10, 10], class: dog}
detections:
  - {box: [0, 0, 10, 10], score: 0.9, class: dog}
  - {box: [0, 0, 10, 10], score: 0.8, class: cat}
derivation: |
  Each detection takes the object of its own class, so both classes have AP 1.
  Choosing an object first and comparing labels afterwards loses a hit, and so does class-agnostic NMS.
expect:
  coco: {outcomes: [TP, TP], AP: 1}
  voc2007: {outcomes: [TP, TP], AP: 1}
  voc2010: {outcomes: [TP, TP], AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 5b2e96371fac
  voc2010: VOC devkit 2012 in Octave 7.3, input 5b2e96371fac
