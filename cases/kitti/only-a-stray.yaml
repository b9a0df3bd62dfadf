format: 1
title: A lone false positive scores 0
rules: [U6]
objects:
  - {class: Truck, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
detections:
  - {class: Car, box: [200, 100, 300, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 10, 1.5, 20, 0]}}
derivation: |
  Car is detected, so it is scored. It records no score, and all its slots are 0.
expect:
  kitti: {2d_moderate: 0, bev_moderate: 0, 3d_moderate: 0}
  kitti scored_classes=with-both: {3d_moderate: undefined}
confirmed: {kitti: "KITTI devkit 4ac9f78, input 2bb0476f8bb6"}
