format: 1
title: A small detection may take a medium object
rules: [Z3, Z4]
objects:
  - {box: [0, 0, 33, 33]}
  - {box: [200, 0, 210, 10]}
detections:
  - {box: [0, 0, 33, 30], score: 0.9}
  - {box: [200, 0, 210, 10], score: 0.8}
derivation: |
  The first pair has areas 1089 and 990, and overlaps by 10/11, which reaches nine thresholds. There the
  detection is a hit in the medium range, so APm and ARm are 9/10. In the small range it is ignored there and
  false at 0.95, so APs is (9 + 1/2) / 10 = 19/20.
  Splitting the boxes by size first would give APm 0 and APs 1/2.
expect:
  coco: {APs: 19/20, APm: 9/10, ARm: 9/10, ARs: 1}
