format: 1
title: Doubles decide which of 42 scores is skipped
rules: [U2]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}, repeat: 42, step: {image: 1}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.984375, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}, repeat: 42, step: {image: 1, score: -0.015625}}
  - {class: Car, box: [200, 100, 300, 150], score: 0.5078125, kitti: {cuboid: [1.5, 1.98, 3.98, 10, 1.5, 20, 0]}, repeat: 8, step: {image: 1, score: -0.0005}}
derivation: |
  After 30 kept scores the target is 3/4, midway between the recalls 31/42 and 32/42. Exactly, the 31st score
  would be kept. But 30 additions of 0.025 give 0.7500000000000003, so it is skipped. Eight false positives
  follow it. Slots 1 to 29 are 1, and the other 11 are raised to 42/50: (29 + 11 * 42/50)/40. With exact
  steps, (30 + 10 * 42/50)/40.
expect:
  kitti: {2d_moderate: 239/250, bev_moderate: 239/250, 3d_moderate: 239/250}
  kitti kept_scores=exact: {3d_moderate: 24/25}
confirmed: {kitti: "KITTI devkit 4ac9f78, input 64ff499e1898"}
