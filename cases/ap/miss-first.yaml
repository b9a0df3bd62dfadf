format: 1
title: The envelope reaches recall 0
rules: [P3, P4]
task: ap
ranking: {outcomes: FTT, objects: 2}
derivation: |
  Precision is 0, 1/2 and 2/3.
  The envelope is 2/3 at every recall, so AP is 2/3.
  The mean precision at the hits is 7/12. The 101-trapezoid is 2/3 of 199/200.
expect:
  coco: {AP: 2/3}
  voc2007: {AP: 2/3}
  voc2010: {AP: 2/3}
  coco integration=non-interpolated: {AP: 7/12}
  coco integration=101-trapezoid: {AP: 199/300}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input d4f45bf680fa
  voc2010: VOC devkit 2012 in Octave 7.3, input d4f45bf680fa
