format: 1
title: A detection of the type car finds a Car
rules: [D1]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], kitti: {cuboid: [1.5, 2, 4, 10, 1.5, 20, 0]}}
detections:
  - {class: car, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}}
  - {class: car, box: [200, 100, 300, 150], score: 0.8, kitti: {cuboid: [1.5, 1.98, 3.98, 10, 1.5, 20, 0]}}
derivation: |
  Two hits fill slots 0 and 1: R40 is 1/40. If the spelling mattered, no class would have a detection.
expect:
  kitti: {2d_moderate: 1/40, bev_moderate: 1/40, 3d_moderate: 1/40}
  kitti type_case=exact: {3d_moderate: undefined}
confirmed: {kitti: "KITTI devkit 4ac9f78, input 6330eb5e0e83"}
