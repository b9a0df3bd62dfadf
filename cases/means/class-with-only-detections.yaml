format: 1
title: False positives of a class without objects cost no AP
rules: [A2, P1]
objects:
  - {box: [0, 0, 10, 10], class: cat}
detections:
  - {box: [20, 0, 30, 10], score: 0.9, class: dog}
  - {box: [0, 0, 10, 10], score: 0.8, class: cat}
derivation: |
  The dog has nothing to find and is undefined, so AP is the cat's 1. Counting it as 0 would give 1/2. Its
  detection still counts in FP.
  The dog has detections, so it is 0 under zero-if-detected and one-or-zero, leaves the mean under
  zero-if-undetected, and makes the mean undefined under nan-or-zero.
  If it counts as 0 in AR alone, AR100 is 1/2 and AP stays 1.
expect:
  coco: {AP: 1, per_class: {cat: 1, dog: undefined}, FP: 1}
  voc2007: {AP: 1, per_class: {cat: 1, dog: undefined}, FP: 1}
  voc2010: {AP: 1, per_class: {cat: 1, dog: undefined}, FP: 1}
  coco class_without_objects=zero: {AP: 1/2}
  coco class_without_objects=zero-if-detected: {AP: 1/2}
  coco class_without_objects=one-or-zero: {AP: 1/2}
  coco class_without_objects=zero-if-undetected: {AP: 1}
  coco class_without_objects=nan-or-zero: {AP: undefined}
  coco recall_without_objects=0,0: {AP: 1, AR100: 1/2}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 1b72dfe61fac
  voc2010: VOC devkit 2012 in Octave 7.3, input 1b72dfe61fac
