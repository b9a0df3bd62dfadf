format: 1
title: A box of four zeros is an object, not padding
rules: [B5]
objects:
  - {box: [0, 0, 0, 0]}
  - {box: [20, 0, 30, 10]}
detections:
  - {box: [20, 0, 30, 10], score: 0.9}
derivation: |
  The first object has no area and cannot be found, but it counts. One hit of two objects gives 51/101.
  Dropping it would give 1. Reading it as the end of the list would leave no object.
expect:
  coco: {AP: 51/101}
