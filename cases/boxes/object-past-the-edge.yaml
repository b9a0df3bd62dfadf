format: 1
title: An object is not clipped to its image
rules: [B5]
images: [{id: 1, size: [640, 640]}]
objects:
  - {box: [0, 600, 10, 700]}
detections:
  - {box: [0, 600, 10, 640], score: 0.9}
derivation: |
  The detection is 40/100 of the object, or 41/101 with inclusive pixels, so AP is 0.
  Clipped at y = 640 the object would equal the detection, and AP would be 1.
expect:
  coco: {AP: 0}
  voc2007: {AP: 0}
  voc2010: {AP: 0}
  coco clip=both: {AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 79a6de5780fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 79a6de5780fa
