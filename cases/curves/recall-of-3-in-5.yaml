format: 1
title: A recall of exactly 0.6 reaches COCO's grid point
rules: [P5]
objects:
  - {box: [0, 0, 10, 10], repeat: 5, step: {x: 20}}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [20, 0, 30, 10], score: 0.8}
  - {box: [40, 0, 50, 10], score: 0.7}
derivation: |
  The point 0.6 is exact in COCO's grid, but strict in the devkit's under Octave.
  The envelope is 1 up to recall 3/5, and 0 beyond. All-point: 3/5. 11-point: 6/11. 101-point: 61/101.
  In float32 COCO's point lies too high, and AP would be 60/101. MATLAB's reported grid gives 7/11.
  If recall must pass every point, with or without 0, it earns the 60 from 0 to 0.59.
expect:
  coco: {AP: 61/101}
  voc2007: {AP: 6/11}
  voc2010: {AP: 3/5}
  coco strict_recall_points=float32: {AP: 60/101}
  voc2007 strict_recall_points=0.3: {AP: 7/11}
  coco strict_recall_points=all: {AP: 60/101}
  coco strict_recall_points=all-but-zero: {AP: 60/101}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 51b6064680fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 51b6064680fa
