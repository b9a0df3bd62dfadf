format: 1
title: A first row of integers does not make the later ones whole
rules: [S5, B5, R1]
extras: [integers]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 20.75, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 1}
  - {box: [40, 0, 50, 10], score: 0.25}
  - {box: [20, 0, 20.75, 10], score: 0.75}
derivation: |
  By score the ranks are TP, TP, FP, so AP is 1. An array that takes its type from the first row would tie the
  later scores at 0, which gives 253/303, or would leave the thin boxes no width, which gives 51/101.
expect:
  coco: {outcomes: [TP, FP, TP], AP: 1}
