format: 1
title: AP75 is read at 0.75, not at 0.8
rules: [A4]
objects:
  - {box: [0, 0, 100, 10]}
detections:
  - {box: [0, 0, 77, 10], score: 0.9}
derivation: |
  The overlap of 0.77 reaches the six thresholds up to 0.75, so AP and AR are 6/10 and AP75 is 1. VOC has only
  0.5, and gives 1.
  With 0.5 and 0.75 as the only thresholds, AP is 1.
expect:
  coco: {AP: 3/5, AP75: 1, AR100: 3/5}
  voc2007: {AP: 1}
  voc2010: {AP: 1}
  coco iou_thresholds=0.5,0.75: {AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 931e9d9380fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 931e9d9380fa
