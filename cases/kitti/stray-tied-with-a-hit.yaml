format: 1
title: A false positive with exactly a kept score counts at that score
rules: [U3]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], kitti: {cuboid: [1.5, 2, 4, 10, 1.5, 20, 0]}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.875, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], score: 0.75, kitti: {cuboid: [1.5, 1.98, 3.98, 10, 1.5, 20, 0]}}
  - {class: Car, box: [400, 100, 500, 150], score: 0.75, kitti: {cuboid: [1.5, 1.98, 3.98, 18, 1.5, 20, 0]}}
derivation: |
  The scores 0.875 and 0.75 are kept. At 0.75 there are two hits and the false positive, so slot 1 is 2/3, and
  R40 is 2/3 / 40. Counting only higher scores would give 1/40.
expect:
  kitti: {2d_moderate: 1/60, bev_moderate: 1/60, 3d_moderate: 1/60}
confirmed: {kitti: "KITTI devkit 4ac9f78, input a70e3533c555"}
