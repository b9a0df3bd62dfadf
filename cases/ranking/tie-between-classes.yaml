format: 1
title: Tied scores in different classes do not meet
rules: [M1, R2]
objects:
  - {box: [0, 0, 10, 10], class: cat}
  - {box: [20, 0, 30, 10], class: dog}
detections:
  - {box: [200, 0, 210, 10], score: 0.5, class: dog}
  - {box: [0, 0, 10, 10], score: 0.5, class: cat}
  - {box: [20, 0, 30, 10], score: 0.4, class: dog}
derivation: |
  The cat has AP 1. The dogs are FP, TP, with AP 1/2. The mean is 3/4.
  As one class they would be FP, TP, TP as listed, with AP 2/3; or TP, FP, TP class by class, with about 5/6.
  One curve for both classes has the same ranks: with the tie as listed, or with the cat first.
expect:
  coco: {AP: 3/4}
  voc2007: {AP: 3/4}
  voc2010: {AP: 3/4}
  voc2010 labels=unread: {AP: 2/3}
  voc2010 labels=merged: {AP: 5/6}
  voc2010 mean=pooled: {AP: 2/3}
  voc2010 mean=pooled-by-class: {AP: 5/6}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input b28b383b1fac
  voc2010: VOC devkit 2012 in Octave 7.3, input b28b383b1fac
