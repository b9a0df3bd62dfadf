format: 1
title: Under Open Images a detection has no second choice among single objects
rules: [M5, G1]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [0, 0, 10, 16]}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [0, 0, 10, 11], score: 0.8}
derivation: |
  The second detection has IoU 10/11 with the taken object and 11/16 with the free one. It is a false
  positive: AP 1/2. A second choice would give 1.
expect:
  openimages: {outcomes: [TP, FP], AP: 1/2}
