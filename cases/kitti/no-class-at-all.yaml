format: 1
title: A frame with nothing but a Van has no figures
rules: [U6]
objects:
  - {class: Van, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
detections:
  - {class: Van, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}}
derivation: |
  No class has an object or a detection, so every figure is undefined. If all three were scored, each would be
  0.
expect:
  kitti: {2d_moderate: undefined, bev_moderate: undefined, 3d_moderate: undefined}
  kitti scored_classes=all: {3d_moderate: 0}
confirmed: {kitti: "KITTI devkit 4ac9f78, input 873baf2987b3"}
