format: 1
title: On an object of area 0, only an exact keypoint scores
rules: [K1]
objects:
  - {box: [100, 100, 200, 200], keypoints: [[150, 150]], area: 0}
detections:
  - {keypoints: [[151, 150]], score: 0.9}
  - {keypoints: [[150, 150]], score: 0.8}
derivation: |
  As the area falls to 0, a score tends to 0 at any distance but 0, where it stays 1. FP, TP gives 1/2. Falling
  back on the box's area would give the first detection OKS 0.982, and AP 1.
expect:
  coco-keypoints: {outcomes: [FP, TP], AP: 1/2}
