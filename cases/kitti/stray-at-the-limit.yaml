format: 1
title: A detection of exactly the limiting height counts
rules: [D3]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
  - {class: Car, box: [800, 100, 900, 150], kitti: {cuboid: [1.5, 2, 4, 34, 1.5, 20, 0]}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 125], score: 0.8, kitti: {cuboid: [1.5, 1.98, 3.98, 10, 1.5, 20, 0]}}
  - {class: Car, box: [800, 100, 900, 150], score: 0.7, kitti: {cuboid: [1.5, 1.98, 3.98, 34, 1.5, 20, 0]}}
derivation: |
  The middle detection is 25 high. At Easy it is ignored, and slot 1 is 1. At Moderate and Hard it is a false
  positive, and slot 1 is 2/3.
expect:
  kitti: {2d_easy: 1/40, 2d_moderate: 1/60, 2d_hard: 1/60, 3d_easy: 1/40, 3d_moderate: 1/60, 3d_hard: 1/60}
  kitti short_detections=at-limit: {3d_moderate: 1/40}
confirmed: {kitti: "KITTI devkit 4ac9f78, input b0c4701fc555"}
