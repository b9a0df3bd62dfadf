format: 1
title: OKS is the mean of the keypoints' scores
rules: [K1]
objects:
  - {box: [100, 100, 200, 200], keypoints: [[150, 150], [140, 140], [160, 140]]}
detections:
  - {keypoints: [[150, 150], [140, 140], [400, 400]], score: 0.9}
derivation: |
  Two keypoints are exact and one is far off: OKS is 2/3, which reaches four thresholds. The score of the
  mean distance would be 0.
  A skeleton of two keypoints has only the exact ones.
expect:
  coco-keypoints: {AP: 2/5}
  coco-keypoints sigmas=0.1,0.1: {AP: 1}
