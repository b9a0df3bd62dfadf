format: 1
title: Overlaps below 0.5 count only at a threshold that is set lower
rules: [M2, A4]
objects:
  - {box: [0, 0, 100, 10]}
  - {box: [0, 20, 100, 30]}
  - {box: [0, 40, 100, 50]}
detections:
  - {box: [0, 0, 47, 10], score: 0.9}
  - {box: [0, 20, 33, 30], score: 0.8}
  - {box: [0, 40, 12, 50], score: 0.7}
derivation: |
  The overlaps are 0.47, 0.33 and 0.12, so all three are misses and AP is 0. Inclusive pixels add less than
  0.01 to each.
  A threshold of 0.4 finds one of three objects: 34/101. One of 0.25 finds two: 67/101, or 2/3 by all points.
expect:
  coco: {AP: 0}
  voc2007: {AP: 0}
  voc2010: {AP: 0}
  coco iou_thresholds=0.4: {AP: 34/101}
  coco iou_thresholds=0.25: {AP: 67/101}
  voc2010 iou_thresholds=0.25: {AP: 2/3}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input b846848b80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input b846848b80fa
