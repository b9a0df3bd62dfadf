format: 1
title: A box that Soft-NMS lowers below the score threshold is dropped
rules: [V6, N4]
task: nms
iou_threshold: 0.25
score_threshold: 0.45
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [0, 0, 10, 20], score: 0.8}
derivation: |
  The linear score, 0.4, is below 0.45, and is reported as 0. The Gaussian one, 0.485225, stays.
expect:
  coco soft_nms=linear: {scores: [0.9, 0]}
  coco soft_nms=gaussian: {scores: [0.9, 0.485225]}
