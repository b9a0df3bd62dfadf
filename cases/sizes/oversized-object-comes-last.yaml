format: 1
title: An object that counts beats an oversized one that overlaps more
rules: [C3, Z3, H9]
objects:
  - {box: [0, 0, 100, 10]}
  - {box: [0, 0, 72, 10], area: 20000000000}
detections:
  - {box: [0, 0, 72, 10], score: 0.9}
derivation: |
  The detection equals the ignored object, and overlaps the other by 0.72. It takes the other at five
  thresholds, so AP is 1/2 and AP50 is 1.
  If the best overlap won, both would be 0.
expect:
  coco: {outcomes: [TP], AP: 1/2, AP50: 1}
