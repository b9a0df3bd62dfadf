format: 1
title: Of two equal scores, the first pass takes the one listed first
rules: [U1]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 130], kitti: {cuboid: [1.5, 2, 4, 10, 1.5, 20, 0]}}
  - {class: Car, box: [800, 100, 900, 150], kitti: {cuboid: [1.5, 2, 4, 34, 1.5, 20, 0]}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 124], score: 0.8, kitti: {cuboid: [1.5, 1.98, 3.98, 10, 1.5, 20, 0]}}
  - {class: Car, box: [205, 100, 305, 130], score: 0.8, kitti: {cuboid: [1.5, 1.98, 3.98, 10.2, 1.5, 20, 0]}}
  - {class: Car, box: [800, 100, 900, 150], score: 0.7, kitti: {cuboid: [1.5, 1.98, 3.98, 34, 1.5, 20, 0]}}
derivation: |
  At Moderate the middle Car takes the short detection, and records nothing. The scores 0.9 and 0.7 fill two
  slots with 1: R40 is 1/40. The other choice would fill three.
expect:
  kitti: {2d_moderate: 1/40, bev_moderate: 1/40, 3d_moderate: 1/40}
confirmed: {kitti: "KITTI devkit 4ac9f78, input 32c38d5ec555"}
