format: 1
title: A group and a single object with one box are two objects
rules: [G1, G2]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [0, 0, 10, 10], crowd: true}
detections:
  - {box: [0, 0, 10, 10], score: 0.9, repeat: 3, step: {score: -0.1}}
derivation: |
  The first detection takes the single object. The second falls to the group and finds it, and the third falls
  to it too and is ignored: AP 1. Without the fall of a duplicate, one of two would give 1/2.
expect:
  openimages: {outcomes: [TP, TP, ignored], AP: 1}
