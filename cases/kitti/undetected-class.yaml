format: 1
title: A class without detections is not scored
rules: [U6]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
  - {class: Pedestrian, box: [200, 100, 300, 150], kitti: {cuboid: [1.5, 2, 4, 10, 1.5, 20, 0]}}
  - {class: Car, box: [800, 100, 900, 150], kitti: {cuboid: [1.5, 2, 4, 34, 1.5, 20, 0]}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}}
  - {class: Car, box: [800, 100, 900, 150], score: 0.7, kitti: {cuboid: [1.5, 1.98, 3.98, 34, 1.5, 20, 0]}}
derivation: |
  Car has 1/40, and is the only class in the mean. With Pedestrian as 0 it would be 1/80, and with Cyclist too
  1/120.
expect:
  kitti: {2d_moderate: 1/40, bev_moderate: 1/40, 3d_moderate: 1/40}
  kitti scored_classes=with-objects: {3d_moderate: 1/80}
  kitti scored_classes=all: {3d_moderate: 1/120}
confirmed: {kitti: "KITTI devkit 4ac9f78, input e439549241a2"}
