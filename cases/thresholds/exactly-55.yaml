format: 1
title: An IoU of exactly 0.55 reaches 0.55
rules: [M2, A4]
objects:
  - {box: [0, 0, 20, 10]}
detections:
  - {box: [0, 0, 11, 10], score: 0.9}
derivation: |
  The overlap is 11/20. It reaches the 2 thresholds from 0.5 to 0.55, so AP is 2/10. The double nearest to
  0.55 lies above 11/20, so comparing with it exactly would give 1/10.
expect:
  coco: {AP: 1/5, AP75: 0}
