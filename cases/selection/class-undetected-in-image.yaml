format: 1
title: An object is missed where only other classes are detected
rules: [S4]
objects:
  - {box: [0, 0, 10, 10], class: cat}
  - {box: [0, 0, 10, 10], class: cat, image: 2}
  - {box: [20, 0, 30, 10], class: dog, image: 2}
detections:
  - {box: [0, 0, 10, 10], score: 0.9, class: cat}
  - {box: [20, 0, 30, 10], score: 0.8, class: dog, image: 2}
derivation: |
  One of two cats is found, for 51/101, 6/11 or 1/2. The dog has 1. The means are 76/101, 17/22 and 3/4.
  Visiting only the images that have a detection of the class would give 1.
  Skipping only whole images changes nothing, since the second has a detection of a dog.
expect:
  coco: {AP: 76/101}
  voc2007: {AP: 17/22}
  voc2010: {AP: 3/4}
  coco images_without_detections=skipped-per-class: {AP: 1}
  coco images_without_detections=skipped-per-class-or-zero: {AP: 1}
  coco images_without_detections=skipped: {AP: 76/101}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input ac24c29112bb
  voc2010: VOC devkit 2012 in Octave 7.3, input ac24c29112bb
