format: 1
title: An IoU of exactly 0.95 reaches 0.95
rules: [M2, A4]
objects:
  - {box: [0, 0, 20, 10]}
detections:
  - {box: [0, 0, 19, 10], score: 0.9}
derivation: |
  The overlap is 19/20. It reaches the 10 thresholds from 0.5 to 0.95, so AP is 10/10. A float32 overlap lies
  below the double 0.95, which would give 9/10.
  A strict comparison that spares only 0.9 loses the threshold 0.95, and keeps nine.
expect:
  coco: {AP: 1, AP75: 1}
  coco iou_compare=strict-but-0.9: {AP: 9/10}
