format: 1
title: A Truck is no neighbour of Car
rules: [D1]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
  - {class: Truck, box: [200, 100, 300, 150], kitti: {cuboid: [1.5, 2, 4, 10, 1.5, 20, 0]}}
  - {class: Car, box: [800, 100, 900, 150], kitti: {cuboid: [1.5, 2, 4, 34, 1.5, 20, 0]}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], score: 0.8, kitti: {cuboid: [1.5, 1.98, 3.98, 10, 1.5, 20, 0]}}
  - {class: Car, box: [800, 100, 900, 150], score: 0.7, kitti: {cuboid: [1.5, 1.98, 3.98, 34, 1.5, 20, 0]}}
derivation: |
  The detection on the Truck is a false positive. Slot 1, at the score 0.7, has precision 2/3, and R40 is
  (2/3)/40.
expect:
  kitti: {2d_moderate: 1/60, bev_moderate: 1/60, 3d_moderate: 1/60}
confirmed: {kitti: "KITTI devkit 4ac9f78, input 6838d0a47272"}
