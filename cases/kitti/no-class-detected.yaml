format: 1
title: Without a detection of any class, nothing is scored
rules: [U6]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
detections:
  - {class: Van, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}}
derivation: |
  Van is no class, so every figure is undefined. If Car were scored for its object, it would be 0.
expect:
  kitti: {2d_moderate: undefined, bev_moderate: undefined, 3d_moderate: undefined}
  kitti scored_classes=with-objects: {3d_moderate: 0}
confirmed: {kitti: "KITTI devkit 4ac9f78, input d7a79e30be09"}
