format: 1
title: Each keypoint has its own sigma
rules: [K1]
objects:
  - {box: [100, 100, 200, 200], keypoints: [[0, 0, 0], [0, 0, 0], [0, 0, 0], [0, 0, 0], [0, 0, 0], [150, 150]]}
detections:
  - {keypoints: [[150, 150], [150, 150], [150, 150], [150, 150], [150, 150], [160, 150]], score: 0.9}
derivation: |
  The sixth keypoint, a shoulder, has sigma 0.079: the scale is 2 * 10000 * 0.158^2 = 499.28. OKS is
  exp(-100 / 499.28) = 0.818, which reaches seven thresholds. The nose's sigma would give 0.157.
expect:
  coco-keypoints: {AP: 7/10}
