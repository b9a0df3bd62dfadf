format: 1
title: A detection is false where only other classes have objects
rules: [S4, M1]
objects:
  - {box: [0, 0, 10, 10], class: cat}
  - {box: [20, 0, 30, 10], class: dog, image: 2}
detections:
  - {box: [0, 0, 10, 10], score: 0.9, class: cat, image: 2}
  - {box: [0, 0, 10, 10], score: 0.8, class: cat}
  - {box: [20, 0, 30, 10], score: 0.7, class: dog, image: 2}
derivation: |
  The second image has no cat, so the cats are FP, TP, with AP 1/2. The dog has 1. The mean is 3/4.
  Visiting only the images that have an object of the class would give 1.
  Skipping only whole images changes nothing, since the second has a dog.
expect:
  coco: {AP: 3/4, per_class: {cat: 1/2, dog: 1}}
  voc2007: {AP: 3/4, per_class: {cat: 1/2, dog: 1}}
  voc2010: {AP: 3/4, per_class: {cat: 1/2, dog: 1}}
  coco images_without_objects=skipped-per-class: {AP: 1}
  coco images_without_objects=skipped: {AP: 3/4}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input b04a96ef12bb
  voc2010: VOC devkit 2012 in Octave 7.3, input b04a96ef12bb
