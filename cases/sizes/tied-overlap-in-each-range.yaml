format: 1
title: Each size range breaks a tied overlap by the order of the file
rules: [M7, M6, Z1]
objects:
  - {box: [0, 0, 40, 40]}
  - {box: [8, 0, 48, 40], area: 1024}
detections:
  - {box: [4, 0, 44, 40], score: 0.9}
  - {box: [0, 0, 40, 40], score: 0.8}
derivation: |
  Both objects are medium. The first detection overlaps each by 9/11, and takes the last at the seven
  thresholds up to 0.8, which leaves the second detection its own: AP 1. At the other three the ranks are FP, TP:
  51/202. APm is (7 + 3 * 51/202) / 10 = 1567/2020. Among the small, the first object is ignored and so goes
  last. If that order carried over, the second detection would be left an overlap of 2/3, and miss more.
expect:
  coco: {AP: 1567/2020, APm: 1567/2020}
