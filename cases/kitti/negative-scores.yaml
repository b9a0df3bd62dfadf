format: 1
title: Scores below 0 are scored like any others
rules: [U3]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
  - {class: Car, box: [400, 100, 500, 150], kitti: {cuboid: [1.5, 2, 4, 18, 1.5, 20, 0]}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: -1, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], score: -2, kitti: {cuboid: [1.5, 1.98, 3.98, 10, 1.5, 20, 0]}}
  - {class: Car, box: [400, 100, 500, 150], score: -3, kitti: {cuboid: [1.5, 1.98, 3.98, 18, 1.5, 20, 0]}}
derivation: |
  The kept scores are -1 and -3. At -3 the precision is 2/3, which is slot 1.
expect:
  kitti: {2d_moderate: 1/60, bev_moderate: 1/60, 3d_moderate: 1/60}
confirmed: {kitti: "KITTI devkit 4ac9f78, input cae13a46c555"}
