format: 1
title: A small object is still to be found
rules: [S1]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 21, 1]}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
derivation: |
  One of two objects is found.
  The envelope is 1 up to recall 1/2, and 0 beyond. All-point: 1/2. 11-point: 6/11. 101-point: 51/101.
  Dropping small objects would give 1.
expect:
  coco: {AP: 51/101}
  voc2007: {AP: 6/11}
  voc2010: {AP: 1/2}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 9466bf0380fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 9466bf0380fa
