format: 1
title: A slot is raised to the highest after it
rules: [U4]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
  - {class: Car, box: [600, 100, 700, 150], kitti: {cuboid: [1.5, 2, 4, 26, 1.5, 20, 0]}}
  - {class: Car, box: [800, 100, 900, 150], kitti: {cuboid: [1.5, 2, 4, 34, 1.5, 20, 0]}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], score: 0.8, kitti: {cuboid: [1.5, 1.98, 3.98, 10, 1.5, 20, 0]}}
  - {class: Car, box: [400, 100, 500, 150], score: 0.75, kitti: {cuboid: [1.5, 1.98, 3.98, 18, 1.5, 20, 0]}}
  - {class: Car, box: [600, 100, 700, 150], score: 0.7, kitti: {cuboid: [1.5, 1.98, 3.98, 26, 1.5, 20, 0]}}
  - {class: Car, box: [800, 100, 900, 150], score: 0.6, kitti: {cuboid: [1.5, 1.98, 3.98, 34, 1.5, 20, 0]}}
derivation: |
  The precisions are 1, 2/4 and 3/5. Slot 1 is raised to 3/5, and R40 is (6/5)/40. As they are, (1/2 +
  3/5)/40.
expect:
  kitti: {2d_moderate: 3/100, bev_moderate: 3/100, 3d_moderate: 3/100}
  kitti slot_envelope=no: {3d_moderate: 11/400}
confirmed: {kitti: "KITTI devkit 4ac9f78, input 6a17be31c555"}
