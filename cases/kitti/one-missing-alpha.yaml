format: 1
title: One detection without alpha turns orientation off
rules: [U5]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], kitti: {cuboid: [1.5, 2, 4, 10, 1.5, 20, 0], alpha: 2.5663706143591725}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], score: 0.8, kitti: {cuboid: [1.5, 1.98, 3.98, 10, 1.5, 20, 0], alpha: -10}}
derivation: |
  Two hits give 1/40, and AOS is undefined. Taken for an angle, -10 is two whole turns from its object's, and
  AOS would be 1/40.
expect:
  kitti: {2d_moderate: 1/40, aos_moderate: undefined}
  kitti missing_alpha=first: {aos_moderate: 1/40}
  kitti missing_alpha=unread: {aos_moderate: 1/40}
confirmed: {kitti: "KITTI devkit 4ac9f78, input 5a7d3a9dc555"}
