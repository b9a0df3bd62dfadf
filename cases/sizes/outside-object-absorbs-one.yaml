format: 1
title: An object outside the range absorbs one detection
rules: [Z3, C4]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 30, 10], area: 2000}
detections:
  - {box: [20, 0, 30, 10], score: 0.9}
  - {box: [20, 0, 30, 10], score: 0.8}
  - {box: [0, 0, 10, 10], score: 0.7}
derivation: |
  In the small range the second object is ignored. It absorbs one detection, and the duplicate is false: APs
  is 1/2.
  Absorbing both would give 1, and dropping the object 1/3.
expect:
  coco: {APs: 1/2, APm: 1, AP: 253/303}
