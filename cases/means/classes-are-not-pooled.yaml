format: 1
title: Each class has a curve of its own
rules: [A1, P2]
objects:
  - {box: [0, 0, 10, 10], class: cat}
  - {box: [20, 0, 30, 10], class: dog}
detections:
  - {box: [0, 0, 10, 10], score: 0.9, class: cat}
  - {box: [200, 0, 210, 10], score: 0.8, class: cat}
  - {box: [20, 0, 30, 10], score: 0.7, class: dog}
derivation: |
  Each class starts with its hit, so both have AP 1. One curve for both would be TP, FP, TP, with about 5/6.
expect:
  coco: {AP: 1}
  voc2007: {AP: 1}
  voc2010: {AP: 1}
  voc2010 mean=pooled: {AP: 5/6}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 4d4afaca1fac
  voc2010: VOC devkit 2012 in Octave 7.3, input 4d4afaca1fac
