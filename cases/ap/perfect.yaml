format: 1
title: A perfect curve has AP 1
rules: [P4]
task: ap
ranking: {outcomes: TT, objects: 2}
derivation: |
  Precision is 1 at every recall, so AP is 1. The 101-trapezoid reads 0 just past recall 1, and loses half a
  step: 199/200.
  Trapezoids that start at the first detection miss the first half, and give 1/2. Starting them from precision
  0, with no envelope, gives 1/4 + 1/2 = 3/4.
expect:
  coco: {AP: 1}
  voc2007: {AP: 1}
  voc2010: {AP: 1}
  coco integration=101-trapezoid: {AP: 199/200}
  coco integration=trapezoid: {AP: 1/2}
  coco integration=raw-trapezoid-from-zero: {AP: 3/4}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input db5a02ab80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input db5a02ab80fa
