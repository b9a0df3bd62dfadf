format: 1
title: Counts are taken at the lowest IoU threshold
rules: [P1, M2]
score_threshold: 0.25
objects:
  - {box: [0, 0, 100, 10]}
detections:
  - {box: [0, 0, 52, 10], score: 0.9}
derivation: |
  The overlap of 0.52 is a hit at 0.5, so TP is 1. A mean over COCO's thresholds would give 1/10. With 0.75 as
  the only threshold it is a miss.
expect:
  coco: {TP: 1, FP: 0, FN: 0, F1: 1}
  voc2007: {TP: 1, FP: 0, FN: 0, F1: 1}
  voc2010: {TP: 1, FP: 0, FN: 0, F1: 1}
  coco iou_thresholds=0.75: {TP: 0, FP: 1, FN: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 616a12db80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 616a12db80fa
