format: 1
title: A detection finds one object, however many it covers
rules: [M4]
objects:
  - {box: [0, 0, 100, 10]}
  - {box: [0, 0, 97, 10]}
detections:
  - {box: [0, 0, 100, 10], score: 0.9}
derivation: |
  The detection overlaps the objects by 1 and 0.97, and takes the first. The other is missed.
  The envelope is 1 up to recall 1/2, and 0 beyond. All-point: 1/2. 11-point: 6/11. 101-point: 51/101.
  Counting every covered object as found would give 1.
expect:
  coco: {AP: 51/101, TP: 1, FN: 1}
  voc2007: {AP: 6/11, TP: 1, FN: 1}
  voc2010: {AP: 1/2, TP: 1, FN: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input aae5809e80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input aae5809e80fa
