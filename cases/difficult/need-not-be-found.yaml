format: 1
title: A difficult object is not an object to find
rules: [C2]
objects:
  - {box: [20, 0, 30, 10], difficult: true}
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
derivation: |
  Under VOC the only object is found, so AP is 1. Counting the difficult one in recall would give about 1/2.
  Under COCO it does count.
  The envelope is 1 up to recall 1/2, and 0 beyond. 101-point: 51/101.
expect:
  coco: {AP: 51/101}
  voc2007: {AP: 1, FN: 0}
  voc2010: {AP: 1, FN: 0}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 346169b580fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 346169b580fa
