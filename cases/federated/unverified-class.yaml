format: 1
title: A detection of a class that nobody verified in its image costs nothing
rules: [F1]
images:
  - {id: 1, negative: []}
  - {id: 2, negative: []}
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.8}
  - {box: [0, 0, 10, 10], score: 0.9, image: 2}
derivation: |
  Image 2 has no object of the class and does not list it as negative, so the best-ranked detection is
  ignored. The other is a hit: AP 1. As a false positive it would give 1/2.
  The rule does not depend on F3.
  The ranks are then FP, TP.
expect:
  lvis: {outcomes: [TP, ignored], AP: 1}
  openimages: {outcomes: [TP, ignored], AP: 1}
  openimages empty_detections=false-positive: {AP: 1}
  lvis unverified=false-positive: {outcomes: [TP, FP], AP: 1/2}
