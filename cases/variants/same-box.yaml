format: 1
title: A copy of a box keeps nothing of its score under linear Soft-NMS
rules: [V4, V5]
task: nms
iou_threshold: 0.25
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.8}
derivation: |
  The IoU is 1. Linear: 0.8 * 0. Gaussian: 0.8 * exp(-2) = 0.108268.
expect:
  coco soft_nms=linear: {scores: [0.9, 0]}
  coco soft_nms=gaussian: {scores: [0.9, 0.108268]}
