format: 1
title: An IoU of exactly 0.7 reaches 0.7
rules: [M2, A4]
objects:
  - {box: [0, 0, 20, 10]}
detections:
  - {box: [0, 0, 14, 10], score: 0.9}
derivation: |
  The overlap is 14/20. It reaches the 5 thresholds from 0.5 to 0.7, so AP is 5/10. A float32 overlap lies
  below the double 0.7, which would give 4/10.
expect:
  coco: {AP: 1/2, AP75: 0}
