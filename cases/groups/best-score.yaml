format: 1
title: A group's hit stands at its best score
rules: [G2]
objects:
  - {box: [100, 100, 300, 300], crowd: true}
detections:
  - {box: [110, 110, 120, 120], score: 0.5}
  - {box: [0, 0, 10, 10], score: 0.7}
  - {box: [200, 200, 210, 210], score: 0.9}
derivation: |
  By rank the outcomes are TP, FP, ignored: AP 1. At the group's lower score the hit would follow the stray,
  and give 1/2.
expect:
  openimages: {outcomes: [ignored, FP, TP], AP: 1}
