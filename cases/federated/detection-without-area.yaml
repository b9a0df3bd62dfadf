format: 1
title: Under federated labels a detection without area is ignored
rules: [F3]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [20, 0, 20, 10], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.8}
derivation: |
  The first detection has no width, and is ignored. The hit gives AP 1. As a false positive it would give
  1/2.
  The rule does not depend on F1.
  With empty_detections=false-positive the ranks are FP, TP.
expect:
  lvis: {outcomes: [ignored, TP], AP: 1}
  openimages: {outcomes: [ignored, TP], AP: 1}
  openimages unverified=false-positive: {AP: 1}
  lvis empty_detections=false-positive: {outcomes: [FP, TP], AP: 1/2}
