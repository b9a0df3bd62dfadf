format: 1
title: The share that a DontCare region must cover is the class's threshold
rules: [D4, T2]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
  - {class: DontCare, box: [240, 50, 400, 250], kitti: {truncation: -1, occlusion: -1, alpha: -10}}
  - {class: Car, box: [800, 100, 900, 150], kitti: {cuboid: [1.5, 2, 4, 34, 1.5, 20, 0]}}
  - {class: Pedestrian, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}, image: 2}
  - {class: DontCare, box: [240, 50, 400, 250], kitti: {truncation: -1, occlusion: -1, alpha: -10}, image: 2}
  - {class: Pedestrian, box: [800, 100, 900, 150], kitti: {cuboid: [1.5, 2, 4, 34, 1.5, 20, 0]}, image: 2}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], score: 0.8, kitti: {cuboid: [1.5, 1.98, 3.98, 10, 1.5, 20, 0]}}
  - {class: Car, box: [800, 100, 900, 150], score: 0.7, kitti: {cuboid: [1.5, 1.98, 3.98, 34, 1.5, 20, 0]}}
  - {class: Pedestrian, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}, image: 2}
  - {class: Pedestrian, box: [200, 100, 300, 150], score: 0.8, kitti: {cuboid: [1.5, 1.98, 3.98, 10, 1.5, 20, 0]}, image: 2}
  - {class: Pedestrian, box: [800, 100, 900, 150], score: 0.7, kitti: {cuboid: [1.5, 1.98, 3.98, 34, 1.5, 20, 0]}, image: 2}
derivation: |
  In each frame the region covers 0.6 of the middle detection. That is too little for the Car, whose slot 1 is
  2/3, and enough for the Pedestrian, whose slot 1 is 1. The mean is (1/60 + 1/40)/2.
expect:
  kitti: {2d_moderate: 1/48, bev_moderate: 1/60, 3d_moderate: 1/60}
confirmed: {kitti: "KITTI devkit 4ac9f78, input c0ff662efba8"}
