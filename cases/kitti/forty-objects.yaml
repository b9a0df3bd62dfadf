format: 1
title: Forty objects that are all found leave the last slot empty
rules: [U4]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}, repeat: 40, step: {image: 1}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.984375, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}, repeat: 40, step: {image: 1, score: -0.015625}}
derivation: |
  They fill slots 0 to 39. R40 is 39/40. Of the slots 0, 4, ..., 40 of R11, ten are filled.
expect:
  kitti: {2d_moderate: 39/40, bev_moderate: 39/40, 3d_moderate: 39/40}
  kitti integration=11-point: {3d_moderate: 10/11}
confirmed: {kitti: "KITTI devkit 4ac9f78, input 4fc7af3a16c8"}
