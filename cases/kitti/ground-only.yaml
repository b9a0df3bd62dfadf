format: 1
title: Detections without a height are scored from above, and not in 3D
rules: [U6]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], kitti: {cuboid: [1.5, 2, 4, 10, 1.5, 20, 0]}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [-1, 1.98, 3.98, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], score: 0.8, kitti: {cuboid: [1.5, 1.98, 3.98, 10, -1000, 20, 0]}}
derivation: |
  One detection has the placeholder for its height, and the other for y. Both have their rectangle on the ground,
  so two hits give 1/40 in the image and from above. Neither has all that 3D needs.
expect:
  kitti: {2d_moderate: 1/40, bev_moderate: 1/40, 3d_moderate: undefined}
confirmed: {kitti: "KITTI devkit 4ac9f78, input 9315e30cc555"}
