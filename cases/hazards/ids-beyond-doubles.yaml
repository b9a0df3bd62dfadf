format: 1
title: Image ids that are one double are still two images
rules: [H7, S3]
extras: [long-ids]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 30, 10], image: 2}
detections:
  - {box: [20, 0, 30, 10], score: 0.9}
  - {box: [20, 0, 30, 10], score: 0.8, image: 2}
derivation: |
  The ranks are FP, TP, so precision is 1/2 up to recall 1/2: AP is 51/202.
  In one image they would be TP, FP, which gives 51/101.
expect:
  coco: {outcomes: [FP, TP], AP: 51/202}
