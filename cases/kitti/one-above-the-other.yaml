format: 1
title: Boxes that lie one above the other meet only from above
rules: [T1]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], kitti: {cuboid: [1, 2, 4, 10, 2, 20, 0]}}
  - {class: Car, box: [400, 100, 500, 150], kitti: {cuboid: [1.5, 2, 4, 18, 1.5, 20, 0]}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], score: 0.8, kitti: {cuboid: [1, 1.98, 3.98, 10, 0, 20, 0]}}
  - {class: Car, box: [400, 100, 500, 150], score: 0.7, kitti: {cuboid: [1.5, 1.98, 3.98, 18, 1.5, 20, 0]}}
derivation: |
  The middle object spans 1 to 2, and its detection -1 to 0. In the image and from above all three hit: 2/40.
  In 3D the pair shares nothing, so 0.9 and 0.7 are kept, slot 1 is 2/3, and R40 is 2/3 / 40. Taking the gap of 1
  for a shared height would make it a hit.
expect:
  kitti: {2d_moderate: 1/20, bev_moderate: 1/20, 3d_moderate: 1/60}
confirmed: {kitti: "KITTI devkit 4ac9f78, input 805cdebbc555"}
