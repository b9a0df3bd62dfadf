format: 1
title: A negative corner is not raised to 0
rules: [B5]
objects:
  - {box: [0, 0, 40, 10]}
detections:
  - {box: [-60, 0, 40, 10], score: 0.9}
derivation: |
  The object is 40/100 of the detection, or 41/101 with inclusive pixels, so AP is 0.
  With its corner raised to 0 the detection would equal the object, and AP would be 1.
expect:
  coco: {AP: 0}
  voc2007: {AP: 0}
  voc2010: {AP: 0}
  coco clip=negative: {AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input a4356a6780fa
  voc2010: VOC devkit 2012 in Octave 7.3, input a4356a6780fa
