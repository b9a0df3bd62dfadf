format: 1
title: A duplicate inside a group finds the group
rules: [G1, M4]
objects:
  - {box: [100, 100, 300, 300], crowd: true}
  - {box: [110, 110, 120, 120]}
detections:
  - {box: [110, 110, 120, 120], score: 0.9}
  - {box: [110, 110, 120, 120], score: 0.8}
derivation: |
  The second detection finds the single object taken, and falls to the group. Two hits give AP 1. As a false
  positive it would give 1/2.
expect:
  openimages: {outcomes: [TP, TP], AP: 1}
