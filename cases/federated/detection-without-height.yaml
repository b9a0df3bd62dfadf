format: 1
title: Under LVIS a detection without height is ignored, like one without width
rules: [F3]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [20, 5, 30, 5], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.8}
derivation: |
  The first detection is 10 wide and has no height, so it has no area and is ignored. The hit gives AP 1.
  Testing only the width would give FP, TP, and 1/2.
expect:
  lvis: {outcomes: [ignored, TP], AP: 1}
