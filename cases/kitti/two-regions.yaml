format: 1
title: Two DontCare regions do not add up
rules: [D4]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
  - {class: DontCare, box: [150, 50, 250, 250], kitti: {truncation: -1, occlusion: -1, alpha: -10}}
  - {class: DontCare, box: [250, 50, 350, 250], kitti: {truncation: -1, occlusion: -1, alpha: -10}}
  - {class: Car, box: [800, 100, 900, 150], kitti: {cuboid: [1.5, 2, 4, 34, 1.5, 20, 0]}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], score: 0.8, kitti: {cuboid: [1.5, 1.98, 3.98, 10, 1.5, 20, 0]}}
  - {class: Car, box: [800, 100, 900, 150], score: 0.7, kitti: {cuboid: [1.5, 1.98, 3.98, 34, 1.5, 20, 0]}}
derivation: |
  Each region covers half of the middle detection, which stays a false positive. Slot 1 is 2/3.
expect:
  kitti: {2d_moderate: 1/60, bev_moderate: 1/60, 3d_moderate: 1/60}
confirmed: {kitti: "KITTI devkit 4ac9f78, input be2c8fc89abc"}
