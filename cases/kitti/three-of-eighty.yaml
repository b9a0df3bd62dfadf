format: 1
title: The last hit's score is always kept
rules: [U2]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}, repeat: 80, step: {image: 1}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.984375, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}, repeat: 3, step: {image: 1, score: -0.015625}}
derivation: |
  The targets 0 and 1/40 keep the hits 1 and 2. The target 2/40 is nearer to a fourth hit's recall than to the
  third's, 3/80, but the third is the last. Three slots are 1, and R40 is 2/40. Without it, R40 would be 1/40.
expect:
  kitti: {2d_moderate: 1/20, bev_moderate: 1/20, 3d_moderate: 1/20}
confirmed: {kitti: "KITTI devkit 4ac9f78, input 4f91ef2078c2"}
