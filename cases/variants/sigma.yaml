format: 1
title: The Gaussian's exponent is divided by sigma, not by twice sigma
rules: [V5]
task: nms
iou_threshold: 0.75
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [0, 0, 10, 20], score: 0.8}
derivation: |
  The IoU, 1/2, is below the threshold, which only the linear form heeds. Sigma 0.5 gives 0.8 * exp(-0.5),
  and sigma 1 gives 0.8 * exp(-0.25) = 0.623041.
expect:
  coco soft_nms=linear: {scores: [0.9, 0.8]}
  coco soft_nms=gaussian: {scores: [0.9, 0.485225]}
  coco soft_nms=gaussian:1: {scores: [0.9, 0.623041]}
