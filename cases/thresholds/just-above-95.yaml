format: 1
title: There is no threshold above 0.95
rules: [A4]
objects:
  - {box: [0, 0, 100, 10]}
detections:
  - {box: [0, 0, 97, 10], score: 0.9}
derivation: |
  The overlap of 0.97 reaches all ten thresholds, so AP is 1. An eleventh threshold at 1 would give 10/11.
expect:
  coco: {AP: 1}
  coco iou_thresholds=0.5:0.05:1: {AP: 10/11}
