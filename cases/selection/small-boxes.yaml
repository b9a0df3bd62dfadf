format: 1
title: There is no least size
rules: [S1]
objects:
  - {box: [0, 0, 1, 1]}
  - {box: [10, 0, 13, 3]}
  - {box: [20, 0, 27, 7]}
detections:
  - {box: [0, 0, 1, 1], score: 0.9}
  - {box: [10, 0, 13, 3], score: 0.8}
  - {box: [20, 0, 27, 7], score: 0.7}
derivation: |
  Boxes with sides of 1, 3 and 7 are each found exactly, so AP is 1. Dropping small detections loses about 1/3
  for each.
expect:
  coco: {AP: 1, TP: 3}
  voc2007: {AP: 1, TP: 3}
  voc2010: {AP: 1, TP: 3}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 7c240cef80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 7c240cef80fa
