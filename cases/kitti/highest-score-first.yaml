format: 1
title: The first pass records the highest score, and not the best fit's
rules: [U1]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], kitti: {cuboid: [1.5, 2, 4, 10, 1.5, 20, 0]}}
  - {class: Car, box: [800, 100, 900, 150], kitti: {cuboid: [1.5, 2, 4, 34, 1.5, 20, 0]}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], score: 0.6, kitti: {cuboid: [1.5, 1.98, 3.98, 10, 1.5, 20, 0]}}
  - {class: Car, box: [210, 100, 310, 150], score: 0.8, kitti: {cuboid: [1.5, 1.98, 3.98, 10.4, 1.5, 20, 0]}}
  - {class: Car, box: [800, 100, 900, 150], score: 0.7, kitti: {cuboid: [1.5, 1.98, 3.98, 34, 1.5, 20, 0]}}
derivation: |
  The middle Car records 0.8, so the kept scores are 0.9, 0.8 and 0.7. The detection at 0.6 is below them all,
  and three slots are 1: R40 is 2/40. If 0.6 were recorded, slot 2 would be 3/4, for (1 + 3/4)/40.
expect:
  kitti: {2d_moderate: 1/20, bev_moderate: 1/20, 3d_moderate: 1/20}
  kitti first_pass=overlap: {3d_moderate: 7/160}
confirmed: {kitti: "KITTI devkit 4ac9f78, input 2433eecac555"}
