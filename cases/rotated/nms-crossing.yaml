format: 1
title: Rotated NMS keeps two thin boxes that cross
rules: [Q3, N1]
task: nms
detections:
  - {rotated: [100, 100, 100, 10, 45], score: 0.9}
  - {rotated: [100, 100, 100, 10, -45], score: 0.8}
derivation: |
  They share 100 of 1900, so both stay. The upright boxes around them are equal.
expect:
  dota: {kept: [0, 1]}
  dota rotated_overlap=hulls: {kept: [0]}
confirmed: {dota: "DOTA_devkit 9938855, input b16a693180fa"}
