format: 1
title: Image ids are compared as numbers
rules: [R2, S3]
objects:
  - {box: [0, 0, 10, 10], image: 9}
  - {box: [0, 0, 10, 10], image: 10}
detections:
  - {box: [0, 0, 10, 10], score: 0.5, image: 9}
  - {box: [200, 0, 210, 10], score: 0.5, image: 10}
derivation: |
  Image 9 comes before image 10: TP, FP, with two objects.
  The envelope is 1 up to recall 1/2, and 0 beyond. All-point: 1/2. 11-point: 6/11. 101-point: 51/101.
  As text, 10 comes first, which halves AP.
  FP, TP gives (51 * 1/2) / 101 = 51/202.
expect:
  coco: {AP: 51/101}
  voc2007: {AP: 6/11}
  voc2010: {AP: 1/2}
  coco score_tie=image-text: {AP: 51/202}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 5eb19a229cd5
  voc2010: VOC devkit 2012 in Octave 7.3, input 5eb19a229cd5
