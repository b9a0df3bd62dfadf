format: 1
title: A class with detections and nothing to find scores 0
rules: [U6]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
  - {class: Car, box: [800, 100, 900, 150], kitti: {cuboid: [1.5, 2, 4, 34, 1.5, 20, 0]}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}}
  - {class: Cyclist, box: [200, 100, 300, 150], score: 0.8, kitti: {cuboid: [1.5, 1.98, 3.98, 10, 1.5, 20, 0]}}
  - {class: Car, box: [800, 100, 900, 150], score: 0.7, kitti: {cuboid: [1.5, 1.98, 3.98, 34, 1.5, 20, 0]}}
derivation: |
  Car has 1/40. Cyclist records no score, so all its slots are 0. The mean is 1/80.
expect:
  kitti: {2d_moderate: 1/80, bev_moderate: 1/80, 3d_moderate: 1/80}
  kitti scored_classes=with-both: {3d_moderate: 1/40}
confirmed: {kitti: "KITTI devkit 4ac9f78, input ddd597852cc0"}
