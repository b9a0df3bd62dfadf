format: 1
title: Rotated NMS drops a box that has slid along its own length
rules: [Q2, N1]
task: nms
detections:
  - {rotated: [100, 100, 100, 10, 45], score: 0.9}
  - {rotated: [120, 120, 10, 100, 135], score: 0.8}
derivation: |
  Both are 100 long along (1, 1), and the second has slid by d = 20 * sqrt(2): (100 - d) / (100 + d) is 0.56.
  With the other sense of the angle, or a corner for the centre, both would stay.
expect:
  dota: {kept: [0]}
confirmed: {dota: "DOTA_devkit 9938855, input 74f70a9980fa"}
