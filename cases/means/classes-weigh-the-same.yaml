format: 1
title: A rare class weighs as much as a common one
rules: [A1]
objects:
  - {box: [0, 0, 10, 10], class: cat, repeat: 3, step: {x: 20}}
  - {box: [60, 0, 70, 10], class: dog}
detections:
  - {box: [0, 0, 10, 10], score: 0.9, class: cat, repeat: 3, step: {x: 20, score: -0.1}}
  - {box: [200, 0, 210, 10], score: 0.6, class: dog}
  - {box: [60, 0, 70, 10], score: 0.5, class: dog}
derivation: |
  The three cats have AP 1. The dog is FP, TP, with AP 1/2. The mean is 3/4.
  Weighting by objects would give 7/8, as does a weight of 3 for the cats.
expect:
  coco: {AP: 3/4, per_class: {cat: 1, dog: 1/2}}
  voc2007: {AP: 3/4, per_class: {cat: 1, dog: 1/2}}
  voc2010: {AP: 3/4, per_class: {cat: 1, dog: 1/2}}
  coco mean=weighted: {AP: 7/8}
  coco class_weights=cat:3: {AP: 7/8}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 2ce6aec51fac
  voc2010: VOC devkit 2012 in Octave 7.3, input 2ce6aec51fac
