format: 1
title: An IoU of exactly 0.75 reaches 0.75
rules: [M2, A4]
objects:
  - {box: [0, 0, 20, 10]}
detections:
  - {box: [0, 0, 15, 10], score: 0.9}
derivation: |
  The overlap is 15/20. It reaches the 6 thresholds from 0.5 to 0.75, so AP is 6/10. Thresholds built by
  adding 0.05 again and again pass 0.75, which would give 5/10.
expect:
  coco: {AP: 3/5, AP75: 1}
