format: 1
title: The size of a box has no say among tied scores
rules: [R2]
objects:
  - {box: [0, 0, 20, 20]}
detections:
  - {box: [0, 0, 20, 20], score: 0.5}
  - {box: [40, 0, 70, 30], score: 0.5}
  - {box: [80, 0, 90, 10], score: 0.5}
  - {box: [100, 0, 105, 5], score: 0.5}
derivation: |
  The hit is listed first, so it has rank 1 and AP is 1. Largest first it would have rank 2, for 1/2; smallest
  first, rank 3, for 1/3.
  The areas are 400 for the hit, and 900, 100 and 25.
expect:
  coco: {outcomes: [TP, FP, FP, FP], AP: 1}
  coco score_tie=larger-first: {AP: 1/2}
  coco score_tie=smaller-first: {AP: 1/3}
