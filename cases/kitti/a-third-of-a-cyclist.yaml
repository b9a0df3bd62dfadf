format: 1
title: An IoU of a third does not find a Cyclist
rules: [T2]
objects:
  - {class: Cyclist, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
  - {class: Cyclist, box: [200, 100, 300, 150], kitti: {cuboid: [1.5, 2, 4, 10, 1.5, 20, 0]}}
  - {class: Cyclist, box: [800, 100, 900, 150], kitti: {cuboid: [1.5, 2, 4, 34, 1.5, 20, 0]}}
detections:
  - {class: Cyclist, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}}
  - {class: Cyclist, box: [250, 100, 350, 150], score: 0.8, kitti: {cuboid: [1.5, 1.98, 3.98, 12, 1.5, 20, 0]}}
  - {class: Cyclist, box: [800, 100, 900, 150], score: 0.7, kitti: {cuboid: [1.5, 1.98, 3.98, 34, 1.5, 20, 0]}}
derivation: |
  The middle IoU is 1/3 in 2D, and 0.33 in the other views. It is a miss, and slot 1 is 2/3. Above 0.25 it
  would be a third hit.
expect:
  kitti: {2d_moderate: 1/60, bev_moderate: 1/60, 3d_moderate: 1/60}
  kitti min_overlaps=loose: {3d_moderate: 1/20}
confirmed: {kitti: "KITTI devkit 4ac9f78, input 20fde4ffe7da"}
