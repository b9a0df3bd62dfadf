format: 1
title: A class without detections counts as 0
rules: [A3]
objects:
  - {box: [0, 0, 10, 10], class: cat}
  - {box: [20, 0, 30, 10], class: dog}
detections:
  - {box: [0, 0, 10, 10], score: 0.9, class: cat}
derivation: |
  The cat has AP 1 and the dog 0, so the mean is 1/2. Leaving the dog out would give 1, and counting it as -1
  would give 0.
  Those are the cat's 1 alone, and (1 - 1) / 2.
  As NaN the dog makes the mean undefined.
expect:
  coco: {AP: 1/2, per_class: {cat: 1, dog: 0}, AR100: 1/2}
  voc2007: {AP: 1/2, per_class: {cat: 1, dog: 0}}
  voc2010: {AP: 1/2, per_class: {cat: 1, dog: 0}}
  coco class_without_detections=skipped: {AP: 1}
  coco class_without_detections=minus-one: {AP: 0}
  coco class_without_detections=nan: {AP: undefined}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input ec6d70b61fac
  voc2010: VOC devkit 2012 in Octave 7.3, input ec6d70b61fac
