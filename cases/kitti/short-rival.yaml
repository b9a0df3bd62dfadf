format: 1
title: A detection that counts goes before a short one that overlaps more
rules: [U3, D3]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 126], kitti: {cuboid: [1.5, 2, 4, 10, 1.5, 20, 0]}}
  - {class: Car, box: [800, 100, 900, 150], kitti: {cuboid: [1.5, 2, 4, 34, 1.5, 20, 0]}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 124], score: 0.85, kitti: {cuboid: [1.5, 1.98, 3.98, 10, 1.5, 20, 0]}}
  - {class: Car, box: [210, 100, 310, 126], score: 0.8, kitti: {cuboid: [1.5, 1.98, 3.98, 10.4, 1.5, 20, 0]}}
  - {class: Car, box: [800, 100, 900, 150], score: 0.7, kitti: {cuboid: [1.5, 1.98, 3.98, 34, 1.5, 20, 0]}}
derivation: |
  At Moderate the first pass gives the middle Car the short detection, and records 0.9 and 0.7. At 0.7 the
  second pass gives it the other, whose IoU of 0.82 is less. Slot 1 is 3/3, and R40 1/40. If it took the short
  one again, the other would be a false positive, and slot 1 2/3. If the short one were dropped, three slots
  would be 1.
expect:
  kitti: {2d_moderate: 1/40, bev_moderate: 1/40, 3d_moderate: 1/40}
  kitti second_pass=short-too: {3d_moderate: 1/60}
  kitti short_detections=dropped: {3d_moderate: 1/20}
confirmed: {kitti: "KITTI devkit 4ac9f78, input 35ff8d07c555"}
