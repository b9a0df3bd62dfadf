format: 1
title: A score of -1 is a score, not padding
rules: [S1]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 30, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [20, 0, 30, 10], score: -1}
derivation: |
  Both objects are found with no miss, so AP is 1. Dropping the second detection would give 51/101.
expect:
  coco: {outcomes: [TP, TP], AP: 1}
