format: 1
title: A frequency that no class with objects has is undefined
rules: [F4, A6]
classes: {cat: 1, dog: 2}
frequencies: {cat: c, dog: r}
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
derivation: |
  The common class has AP 1. The rare one has no objects, and none is frequent, so those means are
  undefined, not 0.
expect:
  lvis: {AP: 1, APr: undefined, APc: 1, APf: undefined}
