format: 1
title: Under DOTA an IoU of exactly 0.5 is a miss
rules: [Q5, M2]
objects:
  - {box: [0, 0, 16, 16]}
detections:
  - {box: [0, 0, 8, 16], score: 0.9}
derivation: |
  The IoU is 128/256, and every step of a clipper is exact on these numbers. It does not exceed 0.5. Under
  VOC's rules it is enough to reach it.
expect:
  dota: {AP: 0}
  dota iou_compare=inclusive: {AP: 1}
  voc2007-rotated: {AP: 1}
confirmed: {dota: "DOTA_devkit 9938855, input 41fb95c080fa"}
