format: 1
title: An IoU of exactly 0.85 reaches 0.85
rules: [M2, A4]
objects:
  - {box: [0, 0, 20, 10]}
detections:
  - {box: [0, 0, 17, 10], score: 0.9}
derivation: |
  The overlap is 17/20. It reaches the 8 thresholds from 0.5 to 0.85, so AP is 8/10. In float32 the threshold
  0.85 lies above 17/20, which would give 7/10.
expect:
  coco: {AP: 4/5, AP75: 1}
