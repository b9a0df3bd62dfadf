format: 1
title: AP75 is read at 0.75, not at 0.7
rules: [A4, M2]
objects:
  - {box: [0, 0, 400, 2]}
detections:
  - {box: [0, 0, 299, 2], score: 0.9}
derivation: |
  The overlap is 299/400 = 0.7475. It reaches the five thresholds up to 0.7, so AP and AR are 1/2 and AP75 is
  0.
  Reading the threshold before, or rounding the overlap, would make AP75 1.
expect:
  coco: {AP: 1/2, AP50: 1, AP75: 0, AR100: 1/2}
