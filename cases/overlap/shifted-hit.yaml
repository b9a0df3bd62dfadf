format: 1
title: The shared part counts once in the union
rules: [O1]
objects:
  - {box: [0, 0, 100, 10]}
detections:
  - {box: [16, 0, 116, 10], score: 0.9}
derivation: |
  The overlap is 84/116 = 0.72, or 85/117 with inclusive pixels. It is a hit at five of COCO's thresholds, so
  AP is 1/2 and AP50 is 1.
  Over the sum of both areas it would be 0.42, and AP 0.
expect:
  coco: {AP: 1/2, AP50: 1, AP75: 0}
  voc2007: {AP: 1}
  voc2010: {AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 85051b7080fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 85051b7080fa
