format: 1
title: An IoU of exactly 0.5 in inclusive pixels is a match
rules: [M2, B4]
objects:
  - {box: [1, 1, 10, 10]}
detections:
  - {box: [1, 1, 10, 5], score: 0.9}
derivation: |
  With inclusive pixels the overlap is 50/100, so VOC gives 1. The Python ports of the devkit compare
  strictly, and give 0.
  On continuous coordinates it is 36/81, so COCO gives 0.
expect:
  coco: {AP: 0}
  voc2007: {outcomes: [TP], AP: 1}
  voc2010: {outcomes: [TP], AP: 1}
  voc2007 iou_compare=strict: {AP: 0}
  voc2010 iou_compare=strict: {AP: 0}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 73ba6a7780fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 73ba6a7780fa
