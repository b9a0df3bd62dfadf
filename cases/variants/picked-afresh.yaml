format: 1
title: Soft-NMS picks by the scores as they now stand
rules: [V6]
task: nms
iou_threshold: 0.25
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [0, 0, 10, 20], score: 0.8}
  - {box: [0, 10, 10, 20], score: 0.7}
derivation: |
  The middle box has IoU 1/2 with each of the others. Once lowered, it ranks below the third, which is
  picked and lowers it again: 0.8 / 4, or 0.8 * exp(-1). In the first order it would lower the third.
expect:
  coco soft_nms=linear: {scores: [0.9, 0.2, 0.7]}
  coco soft_nms=gaussian: {scores: [0.9, 0.294304, 0.7]}
