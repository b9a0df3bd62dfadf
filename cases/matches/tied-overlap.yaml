format: 1
title: A tied overlap decides who is left without an object
rules: [M6]
task: matching
objects:
  - {box: [20, 0, 120, 10]}
  - {box: [40, 0, 140, 10]}
detections:
  - {box: [30, 0, 130, 10], score: 0.9}
  - {box: [0, 0, 100, 10], score: 0.8}
derivation: |
  The first detection overlaps both objects by 90/110. The second reaches only the first object, which COCO
  leaves free and VOC does not.
expect:
  coco: {matched: [true, true]}
  voc2007: {matched: [true, false]}
  voc2010: {matched: [true, false]}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input f7c29c9e80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input f7c29c9e80fa
