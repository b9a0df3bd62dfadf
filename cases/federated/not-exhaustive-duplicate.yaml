format: 1
title: Where a class is not exhaustively annotated, a duplicate is ignored too
rules: [F2, M4]
images:
  - {id: 1, not_exhaustive: [1]}
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 30, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.8}
  - {box: [20, 0, 30, 10], score: 0.7}
derivation: |
  The duplicate takes nothing, so it is ignored, and two hits give AP 1. As a false positive it would give
  (51 + 50 * 2/3) / 101 = 253/303.
expect:
  lvis: {outcomes: [TP, ignored, TP], AP: 1}
