format: 1
title: OKS falls with the square of the distance
rules: [K1]
objects:
  - {box: [100, 100, 200, 200], keypoints: [[150, 150]]}
detections:
  - {keypoints: [[153, 154]], score: 0.9}
derivation: |
  The area is 10000 and the nose's sigma 0.026, so the scale is 2 * 10000 * 0.052^2 = 54.08. OKS is exp(-25
  / 54.08) = 0.630, which reaches three thresholds. With sigma for 2 * sigma it would be 0.157, and without
  the factor 2 it would be 0.397.
expect:
  coco-keypoints: {AP: 3/10, AP50: 1, AP75: 0}
