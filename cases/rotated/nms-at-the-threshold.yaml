format: 1
title: A rotated box at exactly the NMS threshold stays
rules: [N2]
task: nms
detections:
  - {box: [0, 0, 16, 16], score: 0.9}
  - {box: [0, 0, 8, 16], score: 0.8}
derivation: |
  The IoU is 1/2, and every step of a clipper is exact on these numbers.
expect:
  dota: {kept: [0, 1]}
  dota nms_compare=inclusive: {kept: [0]}
confirmed: {dota: "DOTA_devkit 9938855, input bb3a4bb380fa"}
