format: 1
title: Each level allows one more step of occlusion, and none allows 3
rules: [D2]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], kitti: {cuboid: [1.5, 2, 4, 10, 1.5, 20, 0]}}
  - {class: Car, box: [400, 100, 500, 150], kitti: {cuboid: [1.5, 2, 4, 18, 1.5, 20, 0], occlusion: 1}}
  - {class: Car, box: [600, 100, 700, 150], kitti: {cuboid: [1.5, 2, 4, 26, 1.5, 20, 0], occlusion: 2}}
  - {class: Car, box: [800, 100, 900, 150], kitti: {cuboid: [1.5, 2, 4, 34, 1.5, 20, 0], occlusion: 3}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], score: 0.8, kitti: {cuboid: [1.5, 1.98, 3.98, 10, 1.5, 20, 0]}}
  - {class: Car, box: [400, 100, 500, 150], score: 0.7, kitti: {cuboid: [1.5, 1.98, 3.98, 18, 1.5, 20, 0]}}
  - {class: Car, box: [600, 100, 700, 150], score: 0.6, kitti: {cuboid: [1.5, 1.98, 3.98, 26, 1.5, 20, 0]}}
  - {class: Car, box: [800, 100, 900, 150], score: 0.5, kitti: {cuboid: [1.5, 1.98, 3.98, 34, 1.5, 20, 0]}}
derivation: |
  All five objects are found, so k that count give (k - 1)/40. Two count at Easy, three at Moderate and four
  at Hard. Without limits, all five count.
expect:
  kitti: {2d_easy: 1/40, 2d_moderate: 1/20, 2d_hard: 3/40, 3d_easy: 1/40, 3d_moderate: 1/20, 3d_hard: 3/40}
  kitti occlusion=unread: {3d_moderate: 1/10}
confirmed: {kitti: "KITTI devkit 4ac9f78, input df413f29c555"}
