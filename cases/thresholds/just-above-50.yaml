format: 1
title: An IoU just above 0.5 is a match
rules: [M2]
objects:
  - {box: [0, 0, 400, 2]}
detections:
  - {box: [0, 0, 201, 2], score: 0.9}
derivation: |
  The overlap is 201/400, or 202/401 with inclusive pixels. It passes 0.5 alone, so AP50 is 1 and COCO's AP
  1/10.
  A lowest threshold of 0.51 or more would give 0.
expect:
  coco: {AP: 1/10, AP50: 1}
  voc2007: {AP: 1}
  voc2010: {AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input d1d6502680fa
  voc2010: VOC devkit 2012 in Octave 7.3, input d1d6502680fa
