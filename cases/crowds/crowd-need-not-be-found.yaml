format: 1
title: A crowd is not an object to find
rules: [C1]
objects:
  - {box: [20, 0, 30, 10], crowd: true}
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
derivation: |
  Under COCO the only object is found, so AP is 1. Counting the crowd in recall would give 51/101.
  Under VOC it does count.
  The envelope is 1 up to recall 1/2, and 0 beyond. All-point: 1/2. 11-point: 6/11.
  It also counts under crowd=findable, and is missed.
expect:
  coco: {AP: 1, FN: 0}
  voc2007: {AP: 6/11}
  voc2010: {AP: 1/2}
  coco crowd=findable: {AP: 51/101, FN: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input bcf95ebf80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input bcf95ebf80fa
