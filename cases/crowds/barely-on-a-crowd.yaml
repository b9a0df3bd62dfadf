format: 1
title: Less than half on a crowd is a false positive
rules: [O2]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [100, 100, 400, 400], crowd: true}
detections:
  - {box: [48, 200, 148, 210], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.8}
derivation: |
  The first detection has 48/100 of its area on the crowd: FP, TP, and AP is 1/2. Ignoring whatever touches a
  crowd would give 1.
expect:
  coco: {outcomes: [FP, TP], AP: 1/2}
