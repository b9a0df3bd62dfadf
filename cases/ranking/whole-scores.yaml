format: 1
title: Whole numbers are scores like any others, and 0 is the lowest of these
rules: [R1, S1]
extras: [integers]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [20, 0, 30, 10], score: 0}
  - {box: [0, 0, 10, 10], score: 200}
  - {box: [40, 0, 50, 10], score: 100}
derivation: |
  By score the ranks are TP, FP, FP, so AP is 1. Negating unsigned bytes would put 0 first, and a signed byte
  would put 200 last.
expect:
  coco: {outcomes: [FP, TP, FP], AP: 1}
