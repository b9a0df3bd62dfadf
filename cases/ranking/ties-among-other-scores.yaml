format: 1
title: Ties keep their order when the list needs sorting
rules: [R2, R1]
objects:
  - {box: [0, 0, 10, 10], repeat: 12, step: {x: 20}}
detections:
  - {box: [0, 20, 10, 30], score: 0.25, repeat: 6, step: {x: 20}}
  - {box: [0, 40, 10, 50], score: 0.75, repeat: 6, step: {x: 20}}
  - {box: [0, 0, 10, 10], score: 0.25, repeat: 6, step: {x: 20}}
  - {box: [120, 0, 130, 10], score: 0.75, repeat: 6, step: {x: 20}}
derivation: |
  At each of the two scores, six misses are listed before six hits. Precision is 6/12 after the first tie and
  12/24 after the second.
  The envelope is 1/2 at every recall, so AP is 1/2.
  A sort that moves a hit before a tied miss gives more.
expect:
  coco: {AP: 1/2}
  voc2007: {AP: 1/2}
  voc2010: {AP: 1/2}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 9c3a5bfa80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 9c3a5bfa80fa
