format: 1
title: The far corner is not a width and a height
rules: [B1, O1]
objects:
  - {box: [100, 100, 120, 120]}
detections:
  - {box: [110, 110, 130, 130], score: 0.9}
derivation: |
  The boxes share 10 * 10 of 400 + 400 - 100, which is 1/7; with inclusive pixels 121/761. That is a miss, so
  AP is 0.
  Read as xywh, the same numbers overlap by 12100/19200 = 0.63, and AP50 would be 1.
expect:
  coco: {outcomes: [FP], AP: 0}
  voc2007: {outcomes: [FP], AP: 0}
  voc2010: {outcomes: [FP], AP: 0}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 1e926ca580fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 1e926ca580fa
