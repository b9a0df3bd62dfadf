format: 1
title: A class with no objects and no detections leaves the mean
rules: [A2]
classes: {cat: 1, dog: 2, owl: 3}
objects:
  - {box: [0, 0, 10, 10], class: cat}
  - {box: [20, 0, 30, 10], class: owl}
detections:
  - {box: [0, 0, 10, 10], score: 0.9, class: cat}
  - {box: [200, 0, 210, 10], score: 0.8, class: owl}
  - {box: [20, 0, 30, 10], score: 0.7, class: owl}
derivation: |
  The cat has AP 1 and the owl 1/2. The dog is undefined, so the mean is 3/4.
  Counting the dog as 0 would give 1/2, and as 1 would give 5/6.
  As -1 it gives (1 + 1/2 - 1) / 3 = 1/6, and as NaN the mean is undefined. It has no detections, so it is 0
  under zero-if-undetected and nan-or-zero, 1 under one-or-zero, and leaves the mean under zero-if-detected.
  Listing the dog as 0 changes its own entry, and not the mean.
expect:
  coco: {AP: 3/4, per_class: {cat: 1, dog: undefined, owl: 1/2}}
  voc2007: {AP: 3/4, per_class: {cat: 1, dog: undefined, owl: 1/2}}
  voc2010: {AP: 3/4, per_class: {cat: 1, dog: undefined, owl: 1/2}}
  coco class_without_objects=zero: {AP: 1/2}
  coco class_without_objects=one: {AP: 5/6}
  coco class_without_objects=minus-one: {AP: 1/6}
  coco class_without_objects=nan: {AP: undefined}
  coco class_without_objects=zero-if-undetected: {AP: 1/2}
  coco class_without_objects=nan-or-zero: {AP: 1/2}
  coco class_without_objects=one-or-zero: {AP: 5/6}
  coco class_without_objects=zero-if-detected: {AP: 3/4}
  coco per_class_undefined=zero: {AP: 3/4, per_class: {cat: 1, dog: 0, owl: 1/2}}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 39e9344515fd
  voc2010: VOC devkit 2012 in Octave 7.3, input 39e9344515fd
