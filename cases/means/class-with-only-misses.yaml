format: 1
title: A class that scores 0 stays in the mean
rules: [A3]
objects:
  - {box: [0, 0, 10, 10], class: cat}
  - {box: [20, 0, 30, 10], class: dog}
detections:
  - {box: [200, 0, 210, 10], score: 0.9, class: cat}
  - {box: [20, 0, 30, 10], score: 0.8, class: dog}
derivation: |
  The cat has AP 0 and the dog 1, so the mean is 1/2. Averaging only the figures above 0 would give 1.
expect:
  coco: {AP: 1/2, per_class: {cat: 0, dog: 1}}
  voc2007: {AP: 1/2, per_class: {cat: 0, dog: 1}}
  voc2010: {AP: 1/2, per_class: {cat: 0, dog: 1}}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input ac20829c1fac
  voc2010: VOC devkit 2012 in Octave 7.3, input ac20829c1fac
