format: 1
title: An IoU of exactly 0.65 reaches 0.65
rules: [M2, A4]
objects:
  - {box: [0, 0, 20, 10]}
detections:
  - {box: [0, 0, 13, 10], score: 0.9}
derivation: |
  The overlap is 13/20. It reaches the 4 thresholds from 0.5 to 0.65, so AP is 4/10. A float32 overlap lies
  below the double 0.65, which would give 3/10.
expect:
  coco: {AP: 2/5, AP75: 0}
