format: 1
title: Under LVIS a hit at rank 300 counts
rules: [S2]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [40, 0, 50, 10], score: 0.9, class: 2, repeat: 299, step: {score: -0.001}}
  - {box: [0, 0, 10, 10], score: 0.1}
derivation: |
  The hit is the image's 300th detection and the first of its class: AP 1. A cap of 100 for the image would
  give 0.
expect:
  lvis: {AP: 1}
