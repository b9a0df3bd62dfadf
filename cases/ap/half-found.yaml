format: 1
title: The curve is not carried on to recall 1
rules: [P6, P4]
task: ap
ranking: {outcomes: T, objects: 2}
derivation: |
  The envelope is 1 up to recall 1/2, and 0 beyond. All-point: 1/2. 11-point: 6/11. 101-point: 51/101.
  The 101-trapezoid reads 1 just past each of 0 to 0.49: 49 full steps and a half one, 99/200.
  A line down to recall 1 adds a triangle of 1/4, and a level one adds 1/2.
expect:
  coco: {AP: 51/101}
  voc2007: {AP: 6/11}
  voc2010: {AP: 1/2}
  coco integration=101-trapezoid: {AP: 99/200}
  voc2010 curve_end=slope: {AP: 3/4}
  voc2010 curve_end=level: {AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input a0cd84c480fa
  voc2010: VOC devkit 2012 in Octave 7.3, input a0cd84c480fa
