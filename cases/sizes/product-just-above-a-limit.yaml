format: 1
title: A detection's area is the exact product of its sides
rules: [Z2, Z1]
objects:
  - {box: [0, 20, 1, 21]}
detections:
  - {box: [0, 0, 0.1, 10], score: 0.9}
  - {box: [0, 20, 1, 21], score: 0.8}
derivation: |
  The ranks are FP, TP, and all boxes are small, so AP and APs are 1/2.
  The double 0.1 lies just above a tenth, so the miss has an area just above 1. If small ends at 1, the miss
  is ignored there and APs is 1. The rounded product is exactly 1, which would leave APs at 1/2.
expect:
  coco: {AP: 1/2, APs: 1/2}
  coco size_limits=1,9216: {APs: 1}
