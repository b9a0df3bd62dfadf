format: 1
title: A rectangle at 30 degrees has IoU 1 with itself
rules: [Q3]
task: iou
objects:
  - {rotated: [0, 0, 1, 1, 30]}
detections:
  - {rotated: [0, 0, 1, 1, 30]}
derivation: |
  They share all of 1 * 1. A clipper that collects corners and crossings meets each point twice.
expect:
  dota: {iou: [[1]]}
confirmed: {dota: "DOTA_devkit 9938855, input aa5d3b3780fa"}
