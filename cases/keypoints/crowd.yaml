format: 1
title: A crowd without keypoints absorbs every detection near it
rules: [K3, C4]
objects:
  - {box: [100, 100, 200, 200], keypoints: [[150, 150]]}
  - {box: [400, 400, 440, 440], keypoints: [[0, 0, 0]], crowd: true}
detections:
  - {keypoints: [[410, 410]], score: 0.9}
  - {keypoints: [[420, 420]], score: 0.8}
  - {keypoints: [[150, 150]], score: 0.7}
derivation: |
  Both strays have OKS 1 with the crowd, and are ignored: AP 1. Using the crowd up would give 1/2.
expect:
  coco-keypoints: {outcomes: [ignored, ignored, TP], AP: 1}
