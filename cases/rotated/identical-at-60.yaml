format: 1
title: A rectangle at 60 degrees has IoU 1 with itself
rules: [Q3]
task: iou
objects:
  - {rotated: [0, 0, 2, 1, 60]}
detections:
  - {rotated: [0, 0, 2, 1, 60]}
derivation: |
  They share all of 2 * 1. A clipper that keeps a corner twice can give more than 1.
expect:
  dota: {iou: [[1]]}
confirmed: {dota: "DOTA_devkit 9938855, input bd4600f680fa"}
