format: 1
title: Recall 0 is a grid point of its own
rules: [P4, P5]
objects:
  - {box: [0, 0, 10, 10], repeat: 50, step: {x: 12}}
  - {box: [0, 20, 10, 30], repeat: 50, step: {x: 12}}
  - {box: [0, 40, 10, 50], repeat: 50, step: {x: 12}}
  - {box: [0, 60, 10, 70], repeat: 50, step: {x: 12}}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
derivation: |
  A recall of 1/200 reaches no grid point but 0.
  The envelope is 1 up to recall 1/200, and 0 beyond. All-point: 1/200. 11-point: 1/11. 101-point: 1/101.
  A grid that leaves out 0 gives 0, as the 40-point one does. The 101-trapezoid has one reading of 1, at its
  end, which earns half a step: 1/200.
expect:
  coco: {AP: 1/101}
  voc2007: {AP: 1/11}
  voc2010: {AP: 1/200}
  coco integration=40-point: {AP: 0}
  coco integration=101-trapezoid: {AP: 1/200}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 06147cd280fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 06147cd280fa
