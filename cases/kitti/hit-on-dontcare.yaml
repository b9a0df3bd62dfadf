format: 1
title: A hit inside a DontCare region is still a hit
rules: [D4]
objects:
  - {class: DontCare, box: [0, 0, 1000, 300], kitti: {truncation: -1, occlusion: -1, alpha: -10}}
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
  - {class: Car, box: [800, 100, 900, 150], kitti: {cuboid: [1.5, 2, 4, 34, 1.5, 20, 0]}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}}
  - {class: Car, box: [800, 100, 900, 150], score: 0.7, kitti: {cuboid: [1.5, 1.98, 3.98, 34, 1.5, 20, 0]}}
derivation: |
  Objects choose before a region absorbs anything. Two hits fill slots 0 and 1, and R40 is 1/40.
expect:
  kitti: {2d_moderate: 1/40, bev_moderate: 1/40, 3d_moderate: 1/40}
confirmed: {kitti: "KITTI devkit 4ac9f78, input 6297d2ea5a14"}
