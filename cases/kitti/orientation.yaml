format: 1
title: Orientation similarity counts a hit by its alpha
rules: [U5]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
  - {class: Car, box: [400, 100, 500, 150], kitti: {cuboid: [1.5, 2, 4, 18, 1.5, 20, 0]}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], score: 0.8, kitti: {cuboid: [1.5, 1.98, 3.98, 10, 1.5, 20, 0]}}
  - {class: Car, box: [400, 100, 500, 150], score: 0.7, kitti: {cuboid: [1.5, 1.98, 3.98, 18, 1.5, 20, 0], alpha: 1.5707963267948966}}
derivation: |
  The second hit is a quarter turn off, for a similarity of 1/2. With one false positive, slot 1 is (1 +
  1/2)/3. By ry, which is right, it would be the precision of 2/3.
expect:
  kitti: {2d_moderate: 1/60, aos_moderate: 1/80}
  kitti orientation=rotation: {aos_moderate: 1/60}
confirmed: {kitti: "KITTI devkit 4ac9f78, input e3aeb8dac555"}
