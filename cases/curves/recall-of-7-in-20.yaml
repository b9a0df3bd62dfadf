format: 1
title: A recall of exactly 0.35 misses COCO's grid point
rules: [P5]
objects:
  - {box: [0, 0, 10, 10], repeat: 20, step: {x: 20}}
detections:
  - {box: [0, 0, 10, 10], score: 0.9, repeat: 7, step: {x: 20, score: -0.05}}
derivation: |
  The point 0.35 is strict in COCO's grid.
  The envelope is 1 up to recall 7/20, and 0 beyond. All-point: 7/20. 11-point: 4/11. 101-point: 35/101.
  An exact grid would give 36/101.
expect:
  coco: {AP: 35/101}
  voc2007: {AP: 4/11}
  voc2010: {AP: 7/20}
  coco strict_recall_points=none: {AP: 36/101}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input caafc7f680fa
  voc2010: VOC devkit 2012 in Octave 7.3, input caafc7f680fa
