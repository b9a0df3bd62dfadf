format: 1
title: A detection without area is a false positive
rules: [B5, Z1]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [50, 0, 50, 10], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.8}
derivation: |
  The line meets nothing, and its area of 0 is inside COCO's range: FP, TP. Precision at the hit is 1/2, and
  so is AP.
  Dropping the line would give 1.
  It is a detection, so it stays if only objects without area are dropped.
  Its area of 0 is below a least area of 1.
expect:
  coco: {outcomes: [FP, TP], AP: 1/2, APs: 1/2}
  voc2007: {outcomes: [FP, TP], AP: 1/2}
  voc2010: {outcomes: [FP, TP], AP: 1/2}
  coco empty_boxes=dropped: {AP: 1}
  coco empty_boxes=detections-dropped: {AP: 1}
  coco empty_boxes=objects-dropped: {AP: 1/2}
  coco min_detection_area=1: {AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 750de1ab80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 750de1ab80fa
