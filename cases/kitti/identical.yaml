format: 1
title: The ground truth as detections is found in every view
rules: [T1]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 1.6, 3.9, -10, 1.5, 20, -0.52]}}
  - {class: Car, box: [200, 100, 300, 150], kitti: {cuboid: [1.5, 1.6, 3.9, 0, 1.5, 20, 0.3]}}
  - {class: Car, box: [400, 100, 500, 150], kitti: {cuboid: [1.5, 1.6, 3.9, 10, 1.5, 20, 1.2]}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.6, 3.9, -10, 1.5, 20, -0.52]}}
  - {class: Car, box: [200, 100, 300, 150], score: 0.8, kitti: {cuboid: [1.5, 1.6, 3.9, 0, 1.5, 20, 0.3]}}
  - {class: Car, box: [400, 100, 500, 150], score: 0.7, kitti: {cuboid: [1.5, 1.6, 3.9, 10, 1.5, 20, 1.2]}}
derivation: |
  Every IoU is 1. Three hits fill slots 0 to 2, and R40 is 2/40.
expect:
  kitti: {2d_moderate: 1/20, bev_moderate: 1/20, 3d_moderate: 1/20}
  kitti identical_footprints=missed: {3d_moderate: 0}
confirmed: {kitti: "KITTI devkit 4ac9f78, input 872a3691c555"}
