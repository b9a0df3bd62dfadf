format: 1
title: Each view is matched by itself
rules: [T1]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], kitti: {cuboid: [1.5, 2, 4, 10, 1.5, 20, 0]}}
  - {class: Car, box: [400, 100, 500, 150], kitti: {cuboid: [1.5, 2, 4, 18, 1.5, 20, 0]}}
  - {class: Car, box: [600, 100, 700, 150], kitti: {cuboid: [1.5, 2, 4, 26, 1.5, 20, 0]}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], score: 0.8, kitti: {cuboid: [1.5, 1.98, 3.98, 10, 0.5, 20, 0]}}
  - {class: Car, box: [400, 200, 500, 250], score: 0.7, kitti: {cuboid: [1.5, 1.98, 3.98, 18, 1.5, 20, 0]}}
  - {class: Car, box: [600, 100, 700, 150], score: 0.6, kitti: {cuboid: [1.5, 1.98, 3.98, 26, 1.5, 20, 0]}}
derivation: |
  The second detection floats a metre too high, and the third has its box elsewhere in the image. On the
  ground four hits give 3/40. In 2D the ranks are TTFT, so slots 1 and 2 are 1 and 3/4. In 3D they are TFTT,
  and both slots are raised to 3/4.
expect:
  kitti: {2d_moderate: 7/160, bev_moderate: 3/40, 3d_moderate: 3/80}
confirmed: {kitti: "KITTI devkit 4ac9f78, input cfbac197c555"}
