format: 1
title: The share of a crowd is a fraction, also where the boxes are written as integers
rules: [O2, S5]
extras: [integers]
objects:
  - {box: [0, 0, 97, 100], crowd: true}
  - {box: [200, 0, 210, 10]}
detections:
  - {box: [0, 0, 100, 10], score: 0.9}
  - {box: [200, 0, 210, 10], score: 0.8}
derivation: |
  The crowd covers 97/100 of the first detection, which is ignored at every threshold. The hit is then the
  first rank: AP is 1. An integer division would make that share 0, and AP 1/2.
expect:
  coco: {outcomes: [ignored, TP], AP: 1}
