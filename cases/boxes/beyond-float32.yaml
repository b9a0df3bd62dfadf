format: 1
title: Coordinates keep more digits than float32 has
rules: [H9, B5]
objects:
  - {box: [33554435, 0, 33554439, 10]}
detections:
  - {box: [33554437, 0, 33554441, 10], score: 0.9}
derivation: |
  The boxes share 2 of 6 columns, or 3 of 7 with inclusive pixels, so AP is 0.
  Above 2^25 float32 has only multiples of 4. The two boxes would be equal, and AP would be 1.
  Both then span 33554436 to 33554440.
expect:
  coco: {AP: 0}
  voc2007: {AP: 0}
  voc2010: {AP: 0}
  coco coordinates=float32: {AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 26bafa2a80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 26bafa2a80fa
