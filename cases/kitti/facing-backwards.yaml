format: 1
title: A box that faces backwards is a hit without similarity
rules: [U5, T1]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], kitti: {cuboid: [1.5, 2, 4, 10, 1.5, 20, 0]}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], score: 0.8, kitti: {cuboid: [1.5, 1.98, 3.98, 10, 1.5, 20, 3.14], alpha: 3.141592653589793}}
derivation: |
  A half turn changes no overlap, and two hits give 1/40. The second has similarity 0, so slot 1 of AOS is
  1/2.
expect:
  kitti: {2d_moderate: 1/40, bev_moderate: 1/40, 3d_moderate: 1/40, aos_moderate: 1/80}
confirmed: {kitti: "KITTI devkit 4ac9f78, input d3ef563dc555"}
