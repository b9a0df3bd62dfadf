format: 1
title: Large image ids stay distinct
rules: [S3, M1]
objects:
  - {box: [0, 0, 10, 10], image: 16777216}
  - {box: [20, 0, 30, 10], image: 16777217}
  - {box: [40, 0, 50, 10], image: 4311744512}
detections:
  - {box: [20, 0, 30, 10], score: 0.9, image: 16777216}
  - {box: [40, 0, 50, 10], score: 0.8, image: 16777216}
  - {box: [0, 0, 10, 10], score: 0.7, image: 16777216}
derivation: |
  The first two detections lie where other images have their objects: FP, FP, TP, with three objects.
  The envelope is 1/3 up to recall 1/3, and 0 beyond. All-point: (1/3) / 3 = 1/9. 11-point:
  (4 * 1/3) / 11 = 4/33. 101-point: (34 * 1/3) / 101 = 34/303.
  In float32 the second id equals the first, and in 32-bit integers the third does. Either turns a miss into a
  hit.
expect:
  coco: {AP: 34/303}
  voc2007: {AP: 4/33}
  voc2010: {AP: 1/9}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 4fce7049700e
  voc2010: VOC devkit 2012 in Octave 7.3, input 4fce7049700e
