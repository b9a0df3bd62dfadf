format: 1
title: A miss of exactly 32 x 32 is false in both ranges
rules: [Z4, Z1, Z2]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [100, 0, 150, 50]}
detections:
  - {box: [200, 0, 264, 16], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.8}
  - {box: [100, 0, 150, 50], score: 0.7}
derivation: |
  The miss has area 64 * 16 = 1024. In the small range and in the medium one the ranks that count are FP, TP,
  so both figures are 1/2.
  Leaving it out of either range would make that figure 1.
expect:
  coco: {APs: 1/2, APm: 1/2, AP: 2/3}
