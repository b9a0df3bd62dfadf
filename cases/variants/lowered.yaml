format: 1
title: Soft-NMS lowers a score in place of dropping the box
rules: [V4, V5]
task: nms
iou_threshold: 0.25
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [0, 0, 10, 20], score: 0.8}
derivation: |
  The IoU is 1/2. Linear: 0.8 * 1/2. Gaussian: 0.8 * exp(-0.25 / 0.5) = 0.485225.
  Hard: 1/2 is past the threshold, so the score is 0.
expect:
  coco soft_nms=linear: {scores: [0.9, 0.4]}
  coco soft_nms=gaussian: {scores: [0.9, 0.485225]}
  coco soft_nms=hard: {scores: [0.9, 0]}
