format: 1
title: A detection cannot take an object of another class
rules: [M1]
objects:
  - {box: [0, 0, 10, 10], class: cat}
  - {box: [20, 0, 30, 10], class: dog}
detections:
  - {box: [20, 0, 30, 10], score: 0.9, class: cat}
  - {box: [0, 0, 10, 10], score: 0.8, class: cat}
  - {box: [20, 0, 30, 10], score: 0.7, class: dog}
derivation: |
  The first cat lies on the dog, and is a false positive. The cats are FP, TP, with AP 1/2; the dog is found,
  with AP 1. The mean is 3/4.
  Without labels the ranks would be TP, TP, FP, and AP 1.
expect:
  coco: {outcomes: [FP, TP, TP], AP: 3/4, per_class: {cat: 1/2, dog: 1}}
  voc2007: {outcomes: [FP, TP, TP], AP: 3/4, per_class: {cat: 1/2, dog: 1}}
  voc2010: {outcomes: [FP, TP, TP], AP: 3/4, per_class: {cat: 1/2, dog: 1}}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 7797e62b1fac
  voc2010: VOC devkit 2012 in Octave 7.3, input 7797e62b1fac
