format: 1
title: Under LVIS a score may be negative
rules: [S1]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [0, 0, 10, 10], score: -2}
derivation: |
  The only detection is a hit: AP 1. Keeping only scores above 0 would give 0.
expect:
  lvis: {AP: 1}
