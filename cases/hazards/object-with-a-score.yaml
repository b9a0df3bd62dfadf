format: 1
title: An annotation with a score of its own is an object like any other
rules: [H8, S5]
extras: [object-scores]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 30, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
derivation: |
  One of two objects is found, so precision is 1 up to recall 1/2: AP is 51/101.
  Dropping the objects for their low scores would leave none to find.
expect:
  coco: {AP: 51/101}
