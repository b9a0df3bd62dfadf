format: 1
title: A detection whose corners run anticlockwise is a hit
rules: [Q1]
objects:
  - {rotated: [10, 0, 50, 30, 44, 38, 4, 8]}
detections:
  - {rotated: [4, 8, 44, 38, 50, 30, 10, 0], score: 0.9}
derivation: |
  It has the same four corners.
expect:
  dota: {AP: 1}
confirmed: {dota: "DOTA_devkit 9938855, input 22b9d62a80fa"}
