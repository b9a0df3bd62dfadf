format: 1
title: A box spans from y - h to y
rules: [T1]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], kitti: {cuboid: [2, 2, 4, 10, 2, 20, 0]}}
  - {class: Car, box: [400, 100, 500, 150], kitti: {cuboid: [2, 2, 4, 18, 2, 20, 0]}}
  - {class: Car, box: [600, 100, 700, 150], kitti: {cuboid: [1.5, 2, 4, 26, 1.5, 20, 0]}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], score: 0.8, kitti: {cuboid: [1.6, 1.98, 3.98, 10, 1.6, 20, 0]}}
  - {class: Car, box: [400, 100, 500, 150], score: 0.7, kitti: {cuboid: [1.5, 1.98, 3.98, 18, 1.85, 20, 0]}}
  - {class: Car, box: [600, 100, 700, 150], score: 0.6, kitti: {cuboid: [1.5, 1.98, 3.98, 26, 1.5, 20, 0]}}
derivation: |
  Both middle objects span 0 to 2, and their detections 0 to 1.6 and 0.35 to 1.85: IoUs of 0.79 and 0.74. Four
  hits give 3/40. With y as the centre, the first pair shares 1.4 of 2.2 and misses: slots 1 and 2 are 3/4.
  With y as the top, the second pair shares 1.35 of 2.15 and misses too: slot 1 is 2/4.
expect:
  kitti: {2d_moderate: 3/40, bev_moderate: 3/40, 3d_moderate: 3/40}
  kitti vertical_span=centre: {3d_moderate: 3/80}
  kitti vertical_span=top: {3d_moderate: 1/80}
confirmed: {kitti: "KITTI devkit 4ac9f78, input 241cdc4dc555"}
