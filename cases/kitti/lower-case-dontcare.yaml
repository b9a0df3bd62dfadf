format: 1
title: A region of the type dontcare is a DontCare region
rules: [D1, D4]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
  - {class: dontcare, box: [200, 100, 300, 150], kitti: {truncation: -1, occlusion: -1, alpha: -10}}
  - {class: Car, box: [800, 100, 900, 150], kitti: {cuboid: [1.5, 2, 4, 34, 1.5, 20, 0]}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], score: 0.8, kitti: {cuboid: [1.5, 1.98, 3.98, 10, 1.5, 20, 0]}}
  - {class: Car, box: [800, 100, 900, 150], score: 0.7, kitti: {cuboid: [1.5, 1.98, 3.98, 34, 1.5, 20, 0]}}
derivation: |
  In 2D the region absorbs the middle detection, and slot 1 is 1: R40 is 1/40. Otherwise slot 1 is 2/3, for
  1/60.
expect:
  kitti: {2d_moderate: 1/40, bev_moderate: 1/60, 3d_moderate: 1/60}
  kitti type_case=exact-dontcare: {2d_moderate: 1/60}
confirmed: {kitti: "KITTI devkit 4ac9f78, input c2b4b1c94c24"}
