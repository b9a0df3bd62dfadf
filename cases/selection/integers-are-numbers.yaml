format: 1
title: Boxes written as integers are not divided as integers
rules: [S5]
extras: [integers]
objects:
  - {box: [0, 0, 15, 10]}
detections:
  - {box: [0, 0, 11, 10], score: 1}
derivation: |
  The IoU is 11/15, which reaches the five thresholds up to 0.7: AP is 1/2, and AP50 is 1.
  An array that keeps the type of its input would hold the IoU as 0.
expect:
  coco: {AP: 1/2, AP50: 1}
