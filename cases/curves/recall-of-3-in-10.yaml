format: 1
title: A recall of exactly 0.3 misses VOC's grid point
rules: [P5]
objects:
  - {box: [0, 0, 10, 10], repeat: 10, step: {x: 20}}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [20, 0, 30, 10], score: 0.8}
  - {box: [40, 0, 50, 10], score: 0.7}
derivation: |
  The point 0.3 is exact in COCO's grid, but strict in the devkit's.
  The envelope is 1 up to recall 3/10, and 0 beyond. All-point: 3/10. 11-point: 3/11. 101-point: 31/101.
  An exact 11-point grid would give 4/11.
expect:
  coco: {AP: 31/101}
  voc2007: {AP: 3/11}
  voc2010: {AP: 3/10}
  voc2007 strict_recall_points=none: {AP: 4/11}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input ca0bf90e80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input ca0bf90e80fa
