format: 1
title: A duplicate is a false positive, even if it fits better than the higher score
rules: [R1, M4, M7]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [0, 0, 9, 10], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.8}
derivation: |
  The overlaps are 9/10 and 1. At the nine thresholds up to 0.9 the ranks are TP, FP, with AP 1. At 0.95 they
  are FP, TP, with AP 1/2. COCO's AP is (9 + 1/2) / 10 = 19/20. VOC has only the threshold 0.5.
  Giving the object to the better overlap would make AP 1/2.
  A strict comparison loses the threshold 0.9, for (8 + 2/2) / 10 = 9/10, unless it spares that one.
expect:
  coco: {outcomes: [TP, FP], AP: 19/20, AP50: 1}
  voc2007: {outcomes: [TP, FP], AP: 1}
  voc2010: {outcomes: [TP, FP], AP: 1, AP50: 1}
  coco iou_compare=strict: {AP: 9/10}
  coco iou_compare=strict-but-0.9: {AP: 19/20}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 333cda6a80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 333cda6a80fa
