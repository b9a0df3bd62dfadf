format: 1
title: A detection around an object is measured against the union
rules: [O1]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [0, 0, 30, 10], score: 0.9}
derivation: |
  The overlap is 10/30, or 11/31 with inclusive pixels, so AP is 0.
  Over the object's area or the smaller one it would be 1, and so would AP.
expect:
  coco: {AP: 0}
  voc2007: {AP: 0}
  voc2010: {AP: 0}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input a146609680fa
  voc2010: VOC devkit 2012 in Octave 7.3, input a146609680fa
