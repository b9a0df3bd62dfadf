format: 1
title: An object with run lengths for a mask is an ordinary object
rules: [S5]
extras: [run-lengths]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 30, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
derivation: |
  One of two objects is found, so precision is 1 up to recall 1/2: AP is 51/101.
  Taking run lengths for the mark of a crowd would leave no object to find.
expect:
  coco: {AP: 51/101}
