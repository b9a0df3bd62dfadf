format: 1
title: An IoU of exactly 0.5 does not find a Pedestrian
rules: [T2]
objects:
  - {class: Pedestrian, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
  - {class: Pedestrian, box: [200, 100, 300, 150], kitti: {cuboid: [1.5, 2, 4, 10, 1.5, 20, 0]}}
  - {class: Pedestrian, box: [800, 100, 900, 150], kitti: {cuboid: [1.5, 2, 4, 34, 1.5, 20, 0]}}
detections:
  - {class: Pedestrian, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}}
  - {class: Pedestrian, box: [200, 100, 250, 150], score: 0.8, kitti: {cuboid: [1.5, 1.98, 3.98, 10, 1.5, 20, 0]}}
  - {class: Pedestrian, box: [800, 100, 900, 150], score: 0.7, kitti: {cuboid: [1.5, 1.98, 3.98, 34, 1.5, 20, 0]}}
derivation: |
  In 2D the middle IoU is 50/100, a miss, and slot 1 is 2/3. The cuboids nearly coincide, and there three hits
  give 2/40.
expect:
  kitti: {2d_moderate: 1/60, bev_moderate: 1/20, 3d_moderate: 1/20}
confirmed: {kitti: "KITTI devkit 4ac9f78, input 4e8b599c7caa"}
