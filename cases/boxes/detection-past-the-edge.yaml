format: 1
title: A detection is not clipped to its image
rules: [B5]
images: [{id: 1, size: [640, 640]}]
objects:
  - {box: [600, 0, 640, 10]}
detections:
  - {box: [600, 0, 700, 10], score: 0.9}
derivation: |
  The object is 40/100 of the detection, or 41/101 with inclusive pixels, so AP is 0.
  Clipped at x = 640 the detection would equal the object, and AP would be 1.
expect:
  coco: {AP: 0}
  voc2007: {AP: 0}
  voc2010: {AP: 0}
  coco clip=detections: {AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 2bf8310780fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 2bf8310780fa
