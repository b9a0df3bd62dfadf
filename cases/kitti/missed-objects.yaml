format: 1
title: Up to 40 objects, a missed one does not lower a slot
rules: [U2, U4]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], kitti: {cuboid: [1.5, 2, 4, 10, 1.5, 20, 0]}}
  - {class: Car, box: [400, 100, 500, 150], kitti: {cuboid: [1.5, 2, 4, 18, 1.5, 20, 0]}}
  - {class: Car, box: [800, 100, 900, 150], kitti: {cuboid: [1.5, 2, 4, 34, 1.5, 20, 0]}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}}
  - {class: Car, box: [800, 100, 900, 150], score: 0.7, kitti: {cuboid: [1.5, 1.98, 3.98, 34, 1.5, 20, 0]}}
derivation: |
  Both scores are kept, and fill slots 0 and 1: R40 is 1/40. By recall they would reach 1/2, and fill slots 0
  to 20.
expect:
  kitti: {2d_moderate: 1/40, bev_moderate: 1/40, 3d_moderate: 1/40}
  kitti kept_scores=by-recall: {3d_moderate: 1/2}
confirmed: {kitti: "KITTI devkit 4ac9f78, input 5fa642b8c555"}
