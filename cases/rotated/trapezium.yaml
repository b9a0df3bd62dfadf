format: 1
title: A quadrilateral is not made a rectangle first
rules: [Q1]
objects:
  - {rotated: [0, 0, 40, 0, 40, 20, 36, 20]}
detections:
  - {box: [0, 0, 40, 24], score: 0.9}
derivation: |
  The object has the area (40 + 4) / 2 * 20 = 440, inside the detection's 960: a miss. The rectangle around
  it has 800, which would be a hit.
expect:
  dota: {AP: 0}
  dota rotated_overlap=hulls: {AP: 1}
confirmed: {dota: "DOTA_devkit 9938855, input 235a4eee80fa"}
