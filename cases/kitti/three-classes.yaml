format: 1
title: The mean gives each class the same weight
rules: [U6, D1]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
  - {class: Car, box: [800, 100, 900, 150], kitti: {cuboid: [1.5, 2, 4, 34, 1.5, 20, 0]}}
  - {class: Pedestrian, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}, image: 2}
  - {class: Pedestrian, box: [800, 100, 900, 150], kitti: {cuboid: [1.5, 2, 4, 34, 1.5, 20, 0]}, image: 2}
  - {class: Cyclist, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}, image: 3}
  - {class: Cyclist, box: [200, 100, 300, 150], kitti: {cuboid: [1.5, 2, 4, 10, 1.5, 20, 0]}, image: 3}
  - {class: Cyclist, box: [800, 100, 900, 150], kitti: {cuboid: [1.5, 2, 4, 34, 1.5, 20, 0]}, image: 3}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}}
  - {class: Car, box: [800, 100, 900, 150], score: 0.7, kitti: {cuboid: [1.5, 1.98, 3.98, 34, 1.5, 20, 0]}}
  - {class: Pedestrian, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}, image: 2}
  - {class: Pedestrian, box: [200, 100, 300, 150], score: 0.8, kitti: {cuboid: [1.5, 1.98, 3.98, 10, 1.5, 20, 0]}, image: 2}
  - {class: Pedestrian, box: [800, 100, 900, 150], score: 0.7, kitti: {cuboid: [1.5, 1.98, 3.98, 34, 1.5, 20, 0]}, image: 2}
  - {class: Cyclist, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}, image: 3}
  - {class: Cyclist, box: [200, 100, 300, 150], score: 0.8, kitti: {cuboid: [1.5, 1.98, 3.98, 10, 1.5, 20, 0]}, image: 3}
  - {class: Cyclist, box: [800, 100, 900, 150], score: 0.7, kitti: {cuboid: [1.5, 1.98, 3.98, 34, 1.5, 20, 0]}, image: 3}
derivation: |
  Car has two hits, for 1/40. Pedestrian has a false positive between two, for 1/60. Cyclist has three, for
  2/40. The mean is (3 + 2 + 6)/120/3.
expect:
  kitti: {2d_moderate: 11/360, bev_moderate: 11/360, 3d_moderate: 11/360}
  kitti classes=car: {3d_moderate: 1/40}
confirmed: {kitti: "KITTI devkit 4ac9f78, input f42d777b8a5d"}
