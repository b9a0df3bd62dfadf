format: 1
title: A recall of exactly 0.7 misses that grid point
rules: [P5]
objects:
  - {box: [0, 0, 10, 10], repeat: 10, step: {x: 20}}
detections:
  - {box: [0, 0, 10, 10], score: 0.9, repeat: 7, step: {x: 20, score: -0.05}}
derivation: |
  The point 0.7 is strict in COCO's grid and in the devkit's under Octave.
  The envelope is 1 up to recall 7/10, and 0 beyond. All-point: 7/10. 11-point: 7/11. 101-point: 70/101.
  Exact grids would give 71/101 and 8/11.
expect:
  coco: {AP: 70/101}
  voc2007: {AP: 7/11}
  voc2010: {AP: 7/10}
  coco strict_recall_points=none: {AP: 71/101}
  voc2007 strict_recall_points=none: {AP: 8/11}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 0bed05b180fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 0bed05b180fa
