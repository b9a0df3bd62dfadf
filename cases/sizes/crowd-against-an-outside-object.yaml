format: 1
title: Between a crowd and an object outside the range, the better overlap wins
rules: [C3, Z3]
objects:
  - {box: [0, 0, 30, 30], area: 2000}
  - {box: [0, 0, 30, 20], crowd: true}
  - {box: [50, 50, 60, 60]}
detections:
  - {box: [0, 0, 30, 20], score: 0.9}
  - {box: [0, 10, 30, 30], score: 0.8}
  - {box: [50, 50, 60, 60], score: 0.7}
derivation: |
  Among small objects only the third counts. The first detection takes the crowd, at 1 against 2/3. The second
  takes the medium object at the four thresholds up to 0.65, and is a false positive at the other six.
  APs is (4 * 1 + 6 * 1/2) / 10 = 7/10. Had the first used up the object, it would be (1 + 9 * 1/2) / 10 = 11/20.
expect:
  coco: {APs: 7/10}
