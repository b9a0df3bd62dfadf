format: 1
title: A short detection of another type can erase a hit
rules: [D3, U1]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 130], kitti: {cuboid: [1.5, 2, 4, 10, 1.5, 20, 0]}}
  - {class: Car, box: [800, 100, 900, 150], kitti: {cuboid: [1.5, 2, 4, 34, 1.5, 20, 0]}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}}
  - {class: Van, box: [200, 100, 300, 124], score: 0.85, kitti: {cuboid: [1.5, 1.98, 3.98, 10, 1.5, 20, 0]}}
  - {class: Car, box: [205, 100, 305, 130], score: 0.8, kitti: {cuboid: [1.5, 1.98, 3.98, 10.2, 1.5, 20, 0]}}
  - {class: Car, box: [800, 100, 900, 150], score: 0.7, kitti: {cuboid: [1.5, 1.98, 3.98, 34, 1.5, 20, 0]}}
derivation: |
  At Moderate the Van detection is short, so it takes part under Car. In the first pass the middle Car takes
  it for its higher score, and only 0.9 and 0.7 are recorded. In the second pass that Car takes the Car
  detection, so both slots are 1: R40 is 1/40. Without the Van detection, 0.8 would fill a third slot.
expect:
  kitti: {2d_moderate: 1/40, bev_moderate: 1/40, 3d_moderate: 1/40}
  kitti short_detections=own-class: {3d_moderate: 1/20}
confirmed: {kitti: "KITTI devkit 4ac9f78, input 8100b372be09"}
