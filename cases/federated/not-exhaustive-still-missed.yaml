format: 1
title: An object of a class that is not exhaustively annotated must still be found
rules: [F2]
images:
  - {id: 1, not_exhaustive: [1]}
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 30, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
derivation: |
  One of two objects is found, so 51 of the 101 recall points have precision 1. Ignoring the other object
  would give 1.
expect:
  lvis: {AP: 51/101, AR@300: 1/2}
