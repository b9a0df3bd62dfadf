format: 1
title: LVIS removes an object whose area is 0
rules: [F3]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 30, 10], area: 0}
detections:
  - {box: [20, 0, 30, 10], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.8}
derivation: |
  The second object is removed, so the detection on it is a false positive: FP, TP gives 1/2. Open Images
  does not read the field, and two hits give 1.
  So does LVIS, if the object is kept.
expect:
  lvis: {outcomes: [FP, TP], AP: 1/2}
  openimages: {AP: 1}
  lvis empty_objects=kept: {outcomes: [TP, TP], AP: 1}
