format: 1
title: A detection that points the other way is a hit
rules: [Q2]
objects:
  - {rotated: [200, 100, 60, 20, 35]}
detections:
  - {rotated: [200, 100, 60, 20, 215], score: 0.9}
derivation: |
  It is the same rectangle.
expect:
  dota: {AP: 1}
  coco-rotated: {AP: 1}
confirmed: {dota: "DOTA_devkit 9938855, input f707eed880fa"}
