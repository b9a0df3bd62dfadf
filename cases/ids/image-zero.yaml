format: 1
title: Image 0 is an image
rules: [S3]
objects:
  - {box: [0, 0, 10, 10], image: 0}
  - {box: [20, 0, 30, 10]}
detections:
  - {box: [200, 0, 210, 10], score: 0.9, image: 0}
  - {box: [0, 0, 10, 10], score: 0.8, image: 0}
  - {box: [20, 0, 30, 10], score: 0.7}
derivation: |
  The ranks are FP, TP, TP, so the envelope is 2/3 at every recall, and so is AP. Skipping image 0 would give
  1.
expect:
  coco: {AP: 2/3}
  voc2007: {AP: 2/3}
  voc2010: {AP: 2/3}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 6b8731429cd5
  voc2010: VOC devkit 2012 in Octave 7.3, input 6b8731429cd5
