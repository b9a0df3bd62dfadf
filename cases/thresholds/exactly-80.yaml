format: 1
title: An IoU of exactly 0.8 reaches 0.8
rules: [M2, A4]
objects:
  - {box: [0, 0, 20, 10]}
detections:
  - {box: [0, 0, 16, 10], score: 0.9}
derivation: |
  The overlap is 16/20. It reaches the 7 thresholds from 0.5 to 0.8, so AP is 7/10. The double nearest to 0.8
  lies above 4/5, so comparing with it exactly would give 6/10.
expect:
  coco: {AP: 7/10, AP75: 1}
