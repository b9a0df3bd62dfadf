format: 1
title: A Car detection on a Van is ignored
rules: [D1]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
  - {class: Van, box: [200, 100, 300, 150], kitti: {cuboid: [1.5, 2, 4, 10, 1.5, 20, 0]}}
  - {class: Car, box: [800, 100, 900, 150], kitti: {cuboid: [1.5, 2, 4, 34, 1.5, 20, 0]}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], score: 0.8, kitti: {cuboid: [1.5, 1.98, 3.98, 10, 1.5, 20, 0]}}
  - {class: Car, box: [800, 100, 900, 150], score: 0.7, kitti: {cuboid: [1.5, 1.98, 3.98, 34, 1.5, 20, 0]}}
derivation: |
  The two hits fill slots 0 and 1, each with precision 1. R40 leaves out slot 0, so it is 1/40. If the
  detection on the Van were a false positive, slot 1 would be 2/3, for 1/60. If it were a hit, it would fill
  slot 2, for 2/40.
expect:
  kitti: {2d_moderate: 1/40, bev_moderate: 1/40, 3d_moderate: 1/40}
  kitti neighbours=unread: {3d_moderate: 1/60}
  kitti neighbours=counted: {3d_moderate: 1/20}
confirmed: {kitti: "KITTI devkit 4ac9f78, input 6838d0a4be09"}
