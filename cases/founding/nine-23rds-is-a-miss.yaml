format: 1
title: An IoU of 9/23 is a miss
rules: [O1, M2, B4]
objects:
  - {box: [0, 0, 4, 4]}
detections:
  - {box: [1, 1, 5, 5], score: 0.9}
derivation: |
  The boxes share 3 * 3 of 16 + 16 - 9, which is 9/23. With inclusive pixels it is 16/34 = 8/17. Both are
  below 1/2, so AP is 0. At a threshold of 0.3 both are hits, and AP is 1.
  Dividing by one box's area gives 9/16, and a pixel added to the intersection alone gives 1: either is a hit
  at 0.5.
expect:
  coco: {outcomes: [FP], AP: 0}
  voc2007: {outcomes: [FP], AP: 0}
  voc2010: {outcomes: [FP], AP: 0}
  coco iou_thresholds=0.3: {AP: 1, AP50: undefined}
  voc2010 iou_thresholds=0.3: {AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 4b47189080fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 4b47189080fa
