format: 1
title: A duplicate may fall back on an object outside the range
rules: [M5, Z3]
objects:
  - {box: [0, 0, 30, 30]}
  - {box: [0, 0, 30, 30], area: 5000}
  - {box: [40, 0, 50, 10]}
detections:
  - {box: [0, 0, 30, 30], score: 0.9}
  - {box: [0, 0, 30, 30], score: 0.8}
  - {box: [40, 0, 50, 10], score: 0.7}
derivation: |
  Among small objects the second is ignored. The first detection takes the first object, the second detection
  falls back on the ignored one, and the third is a hit: TP, ignored, TP, so APs is 1.
  Without that second choice the ranks are TP, FP, TP, and APs is (51 + 50 * 2/3) / 101 = 253/303.
  The second object is ignored, but it is neither a crowd nor difficult.
expect:
  coco: {APs: 1}
  coco candidates=all-then-flagged: {APs: 253/303}
  coco candidates=all-then-ignored: {APs: 1}
