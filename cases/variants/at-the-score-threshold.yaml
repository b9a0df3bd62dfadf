format: 1
title: In Soft-NMS a score at the score threshold is enough
rules: [V6, N4]
task: nms
score_threshold: 0.5
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [20, 0, 30, 10], score: 0.5}
derivation: |
  The boxes are apart, so neither is lowered, and 0.5 is not below the threshold. A strict comparison would
  report it as 0.
expect:
  coco soft_nms=linear: {scores: [0.9, 0.5]}
  coco soft_nms=gaussian: {scores: [0.9, 0.5]}
