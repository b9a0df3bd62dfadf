format: 1
title: A rotated box is sized by its own area
rules: [Q4, Z2]
objects:
  - {rotated: [100, 100, 30, 30, 45]}
detections:
  - {rotated: [300, 100, 30, 30, 45], score: 0.9}
  - {rotated: [100, 100, 30, 30, 45], score: 0.8}
derivation: |
  Each has the area 900, which is small, though the box around it has 1800. So the false positive counts
  among the small, and ranks first: precision is 1/2.
expect:
  coco-rotated: {AP: 1/2, APs: 1/2, APm: undefined}
  dota: {AP: 1/2}
confirmed: {dota: "DOTA_devkit 9938855, input b7b1f14e80fa"}
