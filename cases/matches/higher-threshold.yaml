format: 1
title: The threshold that is given decides
rules: [M2, M7]
task: matching
iou_threshold: 0.75
objects:
  - {box: [0, 0, 100, 10]}
detections:
  - {box: [0, 0, 72, 10], score: 0.9}
  - {box: [0, 0, 77, 10], score: 0.8}
derivation: |
  The first overlap, 0.72, is below 0.75 and leaves the object free for the second, 0.77. A built-in 0.5 would
  swap the flags.
expect:
  coco: {matched: [false, true]}
  voc2007: {matched: [false, true]}
  voc2010: {matched: [false, true]}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 98f5acb980fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 98f5acb980fa
