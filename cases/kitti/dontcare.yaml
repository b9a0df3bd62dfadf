format: 1
title: A DontCare region absorbs any number of detections, in 2D alone
rules: [D4]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
  - {class: DontCare, box: [190, 50, 600, 250], kitti: {truncation: -1, occlusion: -1, alpha: -10}}
  - {class: Car, box: [800, 100, 900, 150], kitti: {cuboid: [1.5, 2, 4, 34, 1.5, 20, 0]}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], score: 0.8, kitti: {cuboid: [1.5, 1.98, 3.98, 10, 1.5, 20, 0]}}
  - {class: Car, box: [400, 100, 500, 150], score: 0.75, kitti: {cuboid: [1.5, 1.98, 3.98, 18, 1.5, 20, 0]}}
  - {class: Car, box: [800, 100, 900, 150], score: 0.7, kitti: {cuboid: [1.5, 1.98, 3.98, 34, 1.5, 20, 0]}}
derivation: |
  The region covers both middle detections, though its IoU with each is 5/82. In 2D slot 1 is 2/2, and R40
  1/40. The region has no cuboid, so in the other views slot 1 is 2/4.
expect:
  kitti: {2d_moderate: 1/40, bev_moderate: 1/80, 3d_moderate: 1/80}
  kitti dontcare=unread: {2d_moderate: 1/80}
  kitti dontcare=iou: {2d_moderate: 1/80}
  kitti dontcare=all-views: {3d_moderate: 1/40}
confirmed: {kitti: "KITTI devkit 4ac9f78, input 7651a1459abc"}
