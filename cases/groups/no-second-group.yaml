format: 1
title: A detection has no second choice among groups
rules: [G1]
objects:
  - {box: [100, 100, 300, 300], crowd: true}
  - {box: [112, 100, 400, 140], crowd: true}
detections:
  - {box: [200, 200, 210, 210], score: 0.9}
  - {box: [110, 110, 120, 120], score: 0.8}
derivation: |
  The first group covers all of the second detection, and the other 4/5. It falls to the first, which is
  found already, and is ignored. One of two gives 1/2. A second choice would give 1.
expect:
  openimages: {outcomes: [TP, ignored], AP: 1/2}
