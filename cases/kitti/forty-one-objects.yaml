format: 1
title: Forty-one objects that are all found score 1
rules: [U4]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}, repeat: 41, step: {image: 1}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.984375, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}, repeat: 41, step: {image: 1, score: -0.015625}}
derivation: |
  Every score is kept, and all 41 slots are 1.
expect:
  kitti: {2d_moderate: 1, bev_moderate: 1, 3d_moderate: 1}
  kitti integration=11-point: {3d_moderate: 1}
confirmed: {kitti: "KITTI devkit 4ac9f78, input 004008f3ba2d"}
