format: 1
title: Outside the grown box, the distance is to its nearest point
rules: [K3]
objects:
  - {box: [100, 100, 200, 200], keypoints: [[150, 150]]}
  - {box: [300, 200, 340, 260], keypoints: [[0, 0, 0]], area: 625, crowd: true}
detections:
  - {keypoints: [[257, 136]], score: 0.9}
  - {keypoints: [[384, 323]], score: 0.8}
  - {keypoints: [[320, 325]], score: 0.7}
  - {keypoints: [[255, 230]], score: 0.6}
  - {keypoints: [[150, 150]], score: 0.5}
derivation: |
  The grown box is [260, 140, 380, 320]. Two strays are 5 from a corner, and two are 5 from a side. With sigma 0.1
  the scale is 2 * 625 * 0.2^2 = 50, so each has OKS exp(-1/2) = 0.607. At three thresholds they are ignored, and
  at seven the hit has precision 1/5: AP (3 + 7/5) / 10 = 11/25. Asking only whether they are inside would give 1/5.
expect:
  coco-keypoints sigmas=0.1,0.1: {AP: 11/25}
