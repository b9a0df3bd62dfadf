format: 1
title: Another skeleton brings its own sigmas
rules: [K1]
objects:
  - {box: [100, 100, 200, 200], keypoints: [[150, 150], [120, 120]]}
detections:
  - {keypoints: [[160, 150], [120, 120]], score: 0.9}
derivation: |
  With sigma 0.1 the scale is 800, and OKS is (exp(-1/8) + 1) / 2 = 0.941: nine thresholds. With the nose's
  it is (exp(-100 / 54.08) + 1) / 2 = 0.579: two.
expect:
  coco-keypoints: {AP: 1/5}
  coco-keypoints sigmas=0.1,0.1: {AP: 9/10}
