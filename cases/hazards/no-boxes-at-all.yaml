format: 1
title: With neither objects nor detections, every figure is undefined
rules: [H2, A6]
derivation: |
  One image and one class are listed, and there is no box. The class has nothing to find, so it leaves the mean,
  and a mean of nothing is undefined: not 0, and not 1.
expect:
  coco: {AP: undefined, AR100: undefined, TP: 0, FP: 0, FN: 0}
