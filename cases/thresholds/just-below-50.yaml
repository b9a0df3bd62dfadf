format: 1
title: An IoU just below 0.5 is not rounded up
rules: [M2]
objects:
  - {box: [0, 0, 2048, 10]}
detections:
  - {box: [0, 0, 1023, 10], score: 0.9}
derivation: |
  The overlap is 1023/2048 = 0.4995, or 1024/2049 = 0.4998 with inclusive pixels, so AP is 0.
  Rounded to two or three decimals it would be a hit, and AP50 would be 1.
expect:
  coco: {AP: 0}
  voc2007: {AP: 0}
  voc2010: {AP: 0}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input f673727b80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input f673727b80fa
