format: 1
title: Boxes that cross on the ground do not match, though their hulls do
rules: [T1]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], kitti: {cuboid: [1.5, 2, 4, 10, 1.5, 20, 0.785]}}
  - {class: Car, box: [800, 100, 900, 150], kitti: {cuboid: [1.5, 2, 4, 34, 1.5, 20, 0]}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], score: 0.8, kitti: {cuboid: [1.5, 1.98, 3.98, 10, 1.5, 20, -0.785]}}
  - {class: Car, box: [800, 100, 900, 150], score: 0.7, kitti: {cuboid: [1.5, 1.98, 3.98, 34, 1.5, 20, 0]}}
derivation: |
  In 2D three hits give 2/40. On the ground the middle boxes are at a right angle, and share 2 x 1.98 of
  11.92. That is a miss, and slot 1 is 2/3. Their upright hulls nearly coincide.
expect:
  kitti: {2d_moderate: 1/20, bev_moderate: 1/60, 3d_moderate: 1/60}
  kitti footprint=hull: {3d_moderate: 1/20}
confirmed: {kitti: "KITTI devkit 4ac9f78, input 7fb6b3d2c555"}
