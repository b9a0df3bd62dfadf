format: 1
title: An object of exactly the limiting height is ignored
rules: [D2]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 140], kitti: {cuboid: [1.5, 2, 4, 10, 1.5, 20, 0]}}
  - {class: Car, box: [400, 100, 500, 125], kitti: {cuboid: [1.5, 2, 4, 18, 1.5, 20, 0]}}
  - {class: Car, box: [800, 100, 900, 150], kitti: {cuboid: [1.5, 2, 4, 34, 1.5, 20, 0]}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 140], score: 0.8, kitti: {cuboid: [1.5, 1.98, 3.98, 10, 1.5, 20, 0]}}
  - {class: Car, box: [400, 100, 500, 125], score: 0.75, kitti: {cuboid: [1.5, 1.98, 3.98, 18, 1.5, 20, 0]}}
  - {class: Car, box: [800, 100, 900, 150], score: 0.7, kitti: {cuboid: [1.5, 1.98, 3.98, 34, 1.5, 20, 0]}}
derivation: |
  All four objects are found, and no detection is a false positive, so k hits give (k - 1)/40. At Easy the two
  of height 50 count. At Moderate and Hard that of height 40 does too. If the limit sufficed, each level would
  have one more.
expect:
  kitti: {2d_easy: 1/40, 2d_moderate: 1/20, 2d_hard: 1/20, 3d_easy: 1/40, 3d_moderate: 1/20, 3d_hard: 1/20}
  kitti object_height=at-least: {3d_easy: 1/20, 3d_moderate: 3/40}
confirmed: {kitti: "KITTI devkit 4ac9f78, input 14f77077c555"}
