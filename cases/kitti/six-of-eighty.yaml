format: 1
title: With 80 objects, every other score is kept
rules: [U2]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}, repeat: 80, step: {image: 1}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.984375, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}, repeat: 6, step: {image: 1, score: -0.015625}}
derivation: |
  The targets 0, 1/40, 2/40 and 3/40 are nearest to the recalls of the hits 1, 2, 4 and 6. Four slots are 1,
  and R40 is 3/40.
expect:
  kitti: {2d_moderate: 3/40, bev_moderate: 3/40, 3d_moderate: 3/40}
confirmed: {kitti: "KITTI devkit 4ac9f78, input 2ea2f5df78c2"}
