format: 1
title: Detections without cuboids are scored in 2D alone
rules: [U6, U5]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], kitti: {cuboid: [1.5, 2, 4, 10, 1.5, 20, 0]}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.9, kitti: {alpha: -10}}
  - {class: Car, box: [200, 100, 300, 150], score: 0.8, kitti: {alpha: -10}}
derivation: |
  Two hits give 1/40 in 2D. No detection has the fields of another view, or an alpha. Scored all the same, the
  other views would be 0.
expect:
  kitti: {2d_moderate: 1/40, bev_moderate: undefined, 3d_moderate: undefined, aos_moderate: undefined}
  kitti scored_classes=named: {3d_moderate: 0}
confirmed: {kitti: "KITTI devkit 4ac9f78, input 1edea131c555"}
