format: 1
title: Shares on different crowds are not summed
rules: [O2]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [100, 0, 140, 10], crowd: true}
  - {box: [160, 0, 200, 10], crowd: true}
detections:
  - {box: [100, 0, 200, 10], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.8}
derivation: |
  The first detection has 0.4 of its area on each crowd, which reaches no threshold: FP, TP, and AP is 1/2.
  Merging the crowds into one region would ignore it at 0.5, and AP50 would be 1.
expect:
  coco: {outcomes: [FP, TP], AP: 1/2}
