format: 1
title: Two negative sides make no intersection
rules: [O1]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [20, 20, 30, 30], score: 0.9}
derivation: |
  The boxes share nothing, so AP is 0.
  Unclamped, the intersection is (-10) * (-10) = 100 and the overlap 1, or 81/161 with inclusive pixels: a
  hit.
expect:
  coco: {AP: 0}
  voc2007: {AP: 0}
  voc2010: {AP: 0}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 5ab41e4080fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 5ab41e4080fa
