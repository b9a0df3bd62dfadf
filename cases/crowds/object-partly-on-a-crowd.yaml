format: 1
title: A hit stays a hit although it lies mostly on a crowd
rules: [C3]
objects:
  - {box: [4, 0, 100, 100], crowd: true}
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
derivation: |
  The detection has 3/5 of its area on the crowd, and IoU 1 with the object, which counts and so comes first.
  AP is 1. Looking at crowds first would ignore it at 0.5, 0.55 and 0.6, for 7/10.
  As an equal, the crowd loses to the better overlap.
expect:
  coco: {outcomes: [TP], AP: 1}
  coco flag_priority=first: {AP: 7/10}
  coco flag_priority=flags-first: {AP: 7/10}
  coco flag_priority=flags-equal: {AP: 1}
