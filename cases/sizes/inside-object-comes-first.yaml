format: 1
title: An object inside the range beats one outside that overlaps more
rules: [C3, Z3, M7]
objects:
  - {box: [0, 0, 30, 32]}
  - {box: [0, 0, 36, 32]}
detections:
  - {box: [0, 0, 36, 32], score: 0.9}
derivation: |
  The detection equals the medium object, and overlaps the small one by 5/6. In the small range it takes the
  small one, at the seven thresholds up to 0.8: APs is 7/10. In the medium range it takes the other: APm is 1.
  One matching for all ranges would make APs 0.
expect:
  coco: {APs: 7/10, APm: 1, ARs: 7/10, AP: 51/101}
