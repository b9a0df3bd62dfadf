format: 1
title: Scores that are adjacent doubles are not tied
rules: [R1]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [20, 0, 30, 10], score: 0.9856906946328695}
  - {box: [0, 0, 10, 10], score: 0.9856906946328696}
derivation: |
  The hit's score is the next double above the miss's, so it ranks first and AP is 1. A parser that is one unit
  off in the last place can tie them, which puts the miss first, for 1/2.
expect:
  coco: {outcomes: [FP, TP], AP: 1}
