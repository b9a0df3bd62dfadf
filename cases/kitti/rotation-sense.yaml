format: 1
title: The length of a box points along (cos ry, -sin ry)
rules: [T1]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], kitti: {cuboid: [1.5, 2, 4, 10, 1.5, 20, 0.6435]}}
  - {class: Car, box: [800, 100, 900, 150], kitti: {cuboid: [1.5, 2, 4, 34, 1.5, 20, 0]}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], score: 0.8, kitti: {cuboid: [1.5, 1.9, 4, 10.4, 1.5, 19.7, 0.6435]}}
  - {class: Car, box: [800, 100, 900, 150], score: 0.7, kitti: {cuboid: [1.5, 1.98, 3.98, 34, 1.5, 20, 0]}}
derivation: |
  The middle length points along (0.8, -0.6), so the detection is moved 0.5 along it. They share 3.5 x 1.9 of
  8.95, which is 0.74: three hits give 2/40. Turned the other way they share 3.86 x 1.47, for 0.57. With sides
  swapped it is 0.59, and without rotation 0.61. A miss leaves slot 1 with 2/3.
expect:
  kitti: {2d_moderate: 1/20, bev_moderate: 1/20, 3d_moderate: 1/20}
  kitti footprint=mirrored: {3d_moderate: 1/60}
  kitti footprint=sides-swapped: {3d_moderate: 1/60}
  kitti footprint=unrotated: {3d_moderate: 1/60}
confirmed: {kitti: "KITTI devkit 4ac9f78, input 48f62138c555"}
