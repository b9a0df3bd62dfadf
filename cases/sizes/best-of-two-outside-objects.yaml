format: 1
title: Among objects outside the range, too, the best overlap wins
rules: [Z3, M3]
objects:
  - {box: [0, 0, 30, 30], area: 2000}
  - {box: [0, 0, 30, 20], area: 2000}
  - {box: [50, 50, 60, 60]}
detections:
  - {box: [0, 0, 30, 30], score: 0.9}
  - {box: [0, 0, 30, 12], score: 0.8}
  - {box: [50, 50, 60, 60], score: 0.7}
derivation: |
  Among small objects only the third counts. The first detection takes the first object. The second takes the
  second, at 3/5, for three thresholds, and is a false positive at the other seven.
  APs is (3 * 1 + 7 * 1/2) / 10 = 13/20. Had the first taken the last over the threshold, it would be 1/2.
expect:
  coco: {APs: 13/20}
