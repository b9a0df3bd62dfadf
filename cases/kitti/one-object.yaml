format: 1
title: One object that is found scores 0 at 40 points
rules: [U4]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}}
derivation: |
  Its score fills slot 0 alone. R40 leaves that slot out, and it is one of the 11 of R11.
expect:
  kitti: {2d_moderate: 0, bev_moderate: 0, 3d_moderate: 0}
  kitti integration=11-point: {3d_moderate: 1/11}
  kitti integration=41-point: {3d_moderate: 1/41}
confirmed: {kitti: "KITTI devkit 4ac9f78, input 873baf29c555"}
