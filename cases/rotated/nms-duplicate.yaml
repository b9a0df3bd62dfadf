format: 1
title: Rotated NMS drops an exact duplicate
rules: [N1, Q3]
task: nms
detections:
  - {rotated: [0, 0, 1, 1, 25], score: 0.9}
  - {rotated: [0, 0, 1, 1, 25], score: 0.8}
derivation: |
  Their IoU is 1.
expect:
  dota: {kept: [0]}
confirmed: {dota: "DOTA_devkit 9938855, input 69c5618580fa"}
