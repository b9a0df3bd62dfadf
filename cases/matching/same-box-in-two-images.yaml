format: 1
title: An object taken in one image leaves the others free
rules: [M1, M4]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [0, 0, 10, 10], image: 2}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.8, image: 2}
derivation: |
  Each detection takes the object of its own image, so AP is 1.
  Flags of taken objects shared between images would make the second a duplicate, and AP about 1/2.
expect:
  coco: {outcomes: [TP, TP], AP: 1}
  voc2007: {outcomes: [TP, TP], AP: 1}
  voc2010: {outcomes: [TP, TP], AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input f5586e489cd5
  voc2010: VOC devkit 2012 in Octave 7.3, input f5586e489cd5
