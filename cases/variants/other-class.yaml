format: 1
title: Soft-NMS lowers only boxes of the same class
rules: [V6, N3]
task: nms
iou_threshold: 0.25
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [0, 0, 10, 20], score: 0.8, class: 2}
derivation: |
  The boxes are of different classes, so both scores stay.
expect:
  coco soft_nms=linear: {scores: [0.9, 0.8]}
  coco soft_nms=gaussian: {scores: [0.9, 0.8]}
