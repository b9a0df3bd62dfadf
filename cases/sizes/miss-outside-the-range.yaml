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
  It is 1/2 if a detection of another size that takes nothing is a false positive.
expect:
  coco: {AP: 1/2, APs: 1, APl: undefined}
  coco detections_outside=counted: {APs: 1/2}
  coco detections_outside=counted-in-sizes: {APs: 1/2}
