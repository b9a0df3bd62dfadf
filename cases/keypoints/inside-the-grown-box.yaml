format: 1
title: An object without keypoints absorbs a detection beside its box
rules: [K3]
objects:
  - {box: [100, 100, 200, 200], keypoints: [[150, 150]]}
  - {box: [400, 400, 440, 440], keypoints: [[0, 0, 0]]}
detections:
  - {keypoints: [[370, 470]], score: 0.9}
  - {keypoints: [[150, 150]], score: 0.7}
derivation: |
  The grown box runs from 360 to 480, so the first detection has OKS 1 with it, and is ignored. The second is
  the one hit: AP 1. The box itself is 30 away on each axis, and the widest scale is 2 * 1600 * 0.214^2 = 146.5.
  So without the growth OKS is below exp(-12), and FP, TP would give 1/2.
expect:
  coco-keypoints: {outcomes: [ignored, TP], AP: 1}
