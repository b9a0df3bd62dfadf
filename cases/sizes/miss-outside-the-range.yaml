format: 1
title: A large miss costs the small range nothing
rules: [Z4]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [100, 100, 400, 400], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.8}
derivation: |
  Over all sizes the ranks are FP, TP, so AP is 1/2. In the small range the large miss is ignored, so APs is
  1, not 1/2.
expect:
  coco: {AP: 1/2, APs: 1, APl: undefined}
