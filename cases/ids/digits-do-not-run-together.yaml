format: 1
title: Image 1 of class 11 is not image 11 of class 1
rules: [S3, M1]
objects:
  - {box: [0, 0, 10, 10], image: 1, class: 11}
  - {box: [20, 0, 30, 10], image: 11, class: 1}
detections:
  - {box: [0, 0, 10, 10], score: 0.9, image: 11, class: 1}
  - {box: [20, 0, 30, 10], score: 0.8, image: 1, class: 11}
derivation: |
  Each detection lies on the object of the other image and class, so AP is 0.
  A key that joins or adds the two ids would match both, and give 1.
expect:
  coco: {AP: 0}
  voc2007: {AP: 0}
  voc2010: {AP: 0}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 02f2a57f429d
  voc2010: VOC devkit 2012 in Octave 7.3, input 02f2a57f429d
