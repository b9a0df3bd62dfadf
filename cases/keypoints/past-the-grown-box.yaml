format: 1
title: A detection far from an object without keypoints is a false positive
rules: [K3]
objects:
  - {box: [100, 100, 200, 200], keypoints: [[150, 150]]}
  - {box: [400, 400, 440, 440], keypoints: [[0, 0, 0]]}
detections:
  - {keypoints: [[560, 420]], score: 0.9}
  - {keypoints: [[150, 150]], score: 0.7}
derivation: |
  The first detection is 80 past the grown box. The widest scale is 2 * 1600 * 0.214^2 = 146.5, so OKS is
  below exp(-43). FP, TP gives 1/2.
expect:
  coco-keypoints: {outcomes: [FP, TP], AP: 1/2}
