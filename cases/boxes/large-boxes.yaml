format: 1
title: Areas above 65,535 do not wrap
rules: [B5, O1]
objects:
  - {box: [0, 0, 300, 300]}
detections:
  - {box: [0, 0, 300, 216], score: 0.9}
derivation: |
  The overlap is 64800/90000 = 0.72, or 217/301 with inclusive pixels. It is a hit at five of COCO's ten
  thresholds, so AP is 1/2 and AP50 is 1.
  In 16 bits neither area survives, and the overlap is anything.
expect:
  coco: {AP: 1/2, AP50: 1, APl: 1/2}
  voc2007: {AP: 1}
  voc2010: {AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input f70f392080fa
  voc2010: VOC devkit 2012 in Octave 7.3, input f70f392080fa
