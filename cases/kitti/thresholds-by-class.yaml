format: 1
title: A Car needs more overlap than a Pedestrian or a Cyclist
rules: [T2]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}, image: 1}
  - {class: Car, box: [200, 100, 300, 150], kitti: {cuboid: [1.5, 2, 4, 10, 1.5, 20, 0]}, image: 1}
  - {class: Car, box: [800, 100, 900, 150], kitti: {cuboid: [1.5, 2, 4, 34, 1.5, 20, 0]}, image: 1}
  - {class: Pedestrian, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}, image: 2}
  - {class: Pedestrian, box: [200, 100, 300, 150], kitti: {cuboid: [1.5, 2, 4, 10, 1.5, 20, 0]}, image: 2}
  - {class: Pedestrian, box: [800, 100, 900, 150], kitti: {cuboid: [1.5, 2, 4, 34, 1.5, 20, 0]}, image: 2}
  - {class: Cyclist, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}, image: 3}
  - {class: Cyclist, box: [200, 100, 300, 150], kitti: {cuboid: [1.5, 2, 4, 10, 1.5, 20, 0]}, image: 3}
  - {class: Cyclist, box: [800, 100, 900, 150], kitti: {cuboid: [1.5, 2, 4, 34, 1.5, 20, 0]}, image: 3}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}, image: 1}
  - {class: Car, box: [220, 100, 320, 150], score: 0.8, kitti: {cuboid: [1.5, 1.98, 3.98, 10.8, 1.5, 20, 0]}, image: 1}
  - {class: Car, box: [800, 100, 900, 150], score: 0.7, kitti: {cuboid: [1.5, 1.98, 3.98, 34, 1.5, 20, 0]}, image: 1}
  - {class: Pedestrian, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}, image: 2}
  - {class: Pedestrian, box: [220, 100, 320, 150], score: 0.8, kitti: {cuboid: [1.5, 1.98, 3.98, 10.8, 1.5, 20, 0]}, image: 2}
  - {class: Pedestrian, box: [800, 100, 900, 150], score: 0.7, kitti: {cuboid: [1.5, 1.98, 3.98, 34, 1.5, 20, 0]}, image: 2}
  - {class: Cyclist, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}, image: 3}
  - {class: Cyclist, box: [220, 100, 320, 150], score: 0.8, kitti: {cuboid: [1.5, 1.98, 3.98, 10.8, 1.5, 20, 0]}, image: 3}
  - {class: Cyclist, box: [800, 100, 900, 150], score: 0.7, kitti: {cuboid: [1.5, 1.98, 3.98, 34, 1.5, 20, 0]}, image: 3}
derivation: |
  Each middle IoU is 2/3 in 2D, and 0.66 in the other views. The Car is missed, which gives (2/3)/40. The
  other two classes have three hits, for 2/40. The mean is (1/60 + 1/20 + 1/20)/3. The loose thresholds find
  the Car, except in 2D.
expect:
  kitti: {2d_moderate: 7/180, bev_moderate: 7/180, 3d_moderate: 7/180}
  kitti min_overlaps=loose: {2d_moderate: 7/180, 3d_moderate: 1/20}
confirmed: {kitti: "KITTI devkit 4ac9f78, input 21c644988a5d"}
