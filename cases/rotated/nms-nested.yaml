format: 1
title: Rotated NMS keeps a small box inside a large one
rules: [Q3, N1]
task: nms
detections:
  - {rotated: [0, 0, 4, 4, 0], score: 0.9}
  - {rotated: [0, 0, 1, 1, 0], score: 0.8}
derivation: |
  Their IoU is 1/16, so both stay.
expect:
  dota: {kept: [0, 1]}
  dota containment=one: {kept: [0]}
confirmed: {dota: "DOTA_devkit 9938855, input a577fa4e80fa"}
