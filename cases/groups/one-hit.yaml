format: 1
title: A group gives one hit, and further detections in it are ignored
rules: [G2]
objects:
  - {box: [100, 100, 300, 300], crowd: true}
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [110, 110, 120, 120], score: 0.9}
  - {box: [200, 200, 210, 210], score: 0.8}
  - {box: [0, 0, 10, 10], score: 0.7}
derivation: |
  Under Open Images the ranks are TP, ignored, TP with two objects: AP 1. A false positive in the middle
  would give 5/6. LVIS does not read the flag: the small boxes miss the large one, and FP, FP, TP gives 51 *
  1/3 / 101 = 17/101.
expect:
  openimages: {outcomes: [TP, ignored, TP], AP: 1}
  lvis: {outcomes: [FP, FP, TP], AP: 17/101}
