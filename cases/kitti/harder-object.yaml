format: 1
title: The detection of an object that is too hard is no false positive
rules: [D2]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], kitti: {cuboid: [1.5, 2, 4, 10, 1.5, 20, 0], occlusion: 2}}
  - {class: Car, box: [800, 100, 900, 150], kitti: {cuboid: [1.5, 2, 4, 34, 1.5, 20, 0]}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], score: 0.8, kitti: {cuboid: [1.5, 1.98, 3.98, 10, 1.5, 20, 0]}}
  - {class: Car, box: [800, 100, 900, 150], score: 0.7, kitti: {cuboid: [1.5, 1.98, 3.98, 34, 1.5, 20, 0]}}
derivation: |
  Below Hard the middle pair is ignored, and two hits give 1/40. At Hard three give 2/40. If the object were
  dropped, its detection would make slot 1 2/3.
expect:
  kitti: {2d_easy: 1/40, 2d_moderate: 1/40, 2d_hard: 1/20, 3d_easy: 1/40, 3d_moderate: 1/40, 3d_hard: 1/20}
  kitti harder_objects=dropped: {3d_moderate: 1/60}
confirmed: {kitti: "KITTI devkit 4ac9f78, input c8c1ddb5c555"}
