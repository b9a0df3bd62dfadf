format: 1
title: A class detected only on a difficult object has AP 0
rules: [H5, A3]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 30, 10], difficult: true}
detections:
  - {box: [20, 0, 30, 10], score: 0.9}
derivation: |
  Under VOC the detection is ignored and the ordinary object is missed, so AP is 0. The 2007 devkit divides 0
  by 0 and gives NaN.
  Under COCO one of two objects is found.
  The envelope is 1 up to recall 1/2, and 0 beyond. 101-point: 51/101.
expect:
  coco: {AP: 51/101}
  voc2007: {outcomes: [ignored], AP: 0}
  voc2010: {outcomes: [ignored], AP: 0}
  voc2007 class_all_ignored=nan: {AP: undefined}
confirmed:
  voc2010: VOC devkit 2012 in Octave 7.3, input 2e4e9e1980fa
