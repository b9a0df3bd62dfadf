format: 1
title: Of two equal overlaps, the second pass takes the one listed first
rules: [U3, U5]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], kitti: {cuboid: [1.5, 2, 4, 10, 1.5, 20, 0]}}
  - {class: Car, box: [800, 100, 900, 150], kitti: {cuboid: [1.5, 2, 4, 34, 1.5, 20, 0]}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], score: 0.75, kitti: {cuboid: [1.5, 1.98, 3.98, 10, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], score: 0.8, kitti: {cuboid: [1.5, 1.98, 3.98, 10, 1.5, 20, 0], alpha: 3.141592653589793}}
  - {class: Car, box: [800, 100, 900, 150], score: 0.7, kitti: {cuboid: [1.5, 1.98, 3.98, 34, 1.5, 20, 0]}}
derivation: |
  The kept scores are 0.9, 0.8 and 0.7, with precisions 1, 1 and 3/4. The detection at 0.8 faces backwards, so
  its similarity is 0. At 0.7 the Car takes the other, and the similarities are 1, 1/2 and 3/4: slots 1 and 2
  are raised to 3/4. With the last of equals, both would be 1/2.
expect:
  kitti: {2d_moderate: 7/160, aos_moderate: 3/80}
  kitti second_pass=last-of-equals: {aos_moderate: 1/40}
confirmed: {kitti: "KITTI devkit 4ac9f78, input d2a8793bc555"}
