format: 1
title: A detection that has slid along its rotated object is a hit
rules: [Q3, Q2]
objects:
  - {rotated: [10, 0, 90, 60, 84, 68, 4, 8]}
detections:
  - {rotated: [26, 12, 106, 72, 100, 80, 20, 20], score: 0.9}
derivation: |
  Both are 100 x 10 along (4, 3), and the second has slid by 20: 80/120. That reaches four of COCO's
  thresholds. With the shared area counted twice it is 80/200.
expect:
  dota: {AP: 1}
  coco-rotated: {AP: 2/5, AP50: 1}
  voc2010-rotated: {AP: 1}
  dota rotated_overlap=iosum: {AP: 0}
confirmed: {dota: "DOTA_devkit 9938855, input 23c2b1fa80fa"}
