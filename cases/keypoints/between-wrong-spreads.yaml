format: 1
title: The exponent has both its factors of 2
rules: [K1]
objects:
  - {box: [100, 100, 200, 200], keypoints: [[150, 150]]}
detections:
  - {keypoints: [[154, 150]], score: 0.9}
derivation: |
  OKS is exp(-16 / 54.08) = 0.744, which reaches five thresholds. Without the outer 2 it would be 0.553, and
  with sigma for 2 * sigma 0.306.
  The first of those reaches two thresholds, and the second none.
expect:
  coco-keypoints: {AP: 1/2}
  coco-keypoints oks_spread=no-half: {AP: 1/5}
  coco-keypoints oks_spread=sigma: {AP: 0}
