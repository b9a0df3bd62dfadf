format: 1
title: A result's own `id` and `area` are not read
rules: [H7, Z2]
extras: [result-keys]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [100, 0, 140, 40], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.8}
derivation: |
  The miss has a box of 1600, and says that its area is 100. Over all sizes the ranks are FP, TP: AP is 1/2.
  Among the small it is ignored, so APs is 1. Trusting its `area` would give 1/2.
expect:
  coco: {AP: 1/2, APs: 1}
