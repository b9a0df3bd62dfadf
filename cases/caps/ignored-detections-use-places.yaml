format: 1
title: Detections on a crowd still use up the cap
rules: [S2, C4]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [100, 100, 400, 400], crowd: true}
detections:
  - {box: [200, 200, 210, 210], score: 0.9, repeat: 100, step: {y: 1, score: -0.005}}
  - {box: [0, 0, 10, 10], score: 0.3}
derivation: |
  The best 100 all lie on the crowd and are ignored. The hit is cut off, so AP is 0.
  Applying the cap after matching would give 1.
expect:
  coco: {AP: 0, TP: 0, FP: 0, FN: 1}
