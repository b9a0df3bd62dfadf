format: 1
title: A class whose objects are all ignored leaves the mean
rules: [A2, C1, C2]
objects:
  - {box: [0, 0, 10, 10], class: cat}
  - {box: [20, 0, 30, 10], class: dog, crowd: true, difficult: true}
detections:
  - {box: [200, 0, 210, 10], score: 0.9, class: dog}
  - {box: [0, 0, 10, 10], score: 0.8, class: cat}
derivation: |
  The only dog is ignored under every protocol, so the class has nothing to find and AP is the cat's 1.
  Keeping every class that has an annotation would give 1/2.
expect:
  coco: {AP: 1, per_class: {cat: 1, dog: undefined}}
  voc2007: {AP: 1, per_class: {cat: 1, dog: undefined}}
  voc2010: {AP: 1, per_class: {cat: 1, dog: undefined}}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input ac9ed7771fac
  voc2010: VOC devkit 2012 in Octave 7.3, input ac9ed7771fac
