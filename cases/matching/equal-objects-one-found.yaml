format: 1
title: Equal objects are not merged
rules: [M4, S3]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
derivation: |
  One of two objects is found.
  The envelope is 1 up to recall 1/2, and 0 beyond. All-point: 1/2. 11-point: 6/11. 101-point: 51/101.
  Removing the repeated annotation would give 1.
expect:
  coco: {AP: 51/101}
  voc2007: {AP: 6/11}
  voc2010: {AP: 1/2}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 517a038080fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 517a038080fa
