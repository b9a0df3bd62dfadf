format: 1
title: At exactly the threshold, linear Soft-NMS leaves a score alone
rules: [V4, V5]
task: nms
iou_threshold: 0.5
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [0, 0, 10, 20], score: 0.8}
derivation: |
  The IoU equals the threshold, so the linear score stays. The Gaussian has no threshold: 0.8 * exp(-0.5).
expect:
  coco soft_nms=linear: {scores: [0.9, 0.8]}
  coco soft_nms=gaussian: {scores: [0.9, 0.485225]}
