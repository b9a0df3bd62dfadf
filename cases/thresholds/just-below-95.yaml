format: 1
title: The last threshold is 0.95
rules: [A4]
objects:
  - {box: [0, 0, 100, 10]}
detections:
  - {box: [0, 0, 93, 10], score: 0.9}
derivation: |
  The overlap of 0.93 reaches nine of the ten thresholds, so AP is 9/10.
  Thresholds that stop at 0.9 would give 1.
expect:
  coco: {AP: 9/10, AR100: 9/10}
  coco iou_thresholds=0.5:0.05:0.9: {AP: 1}
