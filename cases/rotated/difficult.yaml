format: 1
title: A difficult rotated object absorbs its detections
rules: [C2, C4]
objects:
  - {rotated: [300, 100, 60, 20, -30], difficult: true}
  - {rotated: [100, 100, 60, 20, 30]}
detections:
  - {rotated: [300, 100, 60, 20, -30], score: 0.9}
  - {rotated: [300, 100, 60, 18, 150], score: 0.8}
  - {rotated: [100, 100, 60, 20, 30], score: 0.7}
derivation: |
  The first two overlap the difficult object by 1 and 9/10, and are ignored. The third finds the only object
  to find. If the flag is not read, as in DOTA 1.5, the ranks are TP, FP, TP: (6 + 5 * 2/3) / 11.
expect:
  dota: {AP: 1, outcomes: [ignored, ignored, TP]}
  dota difficult=ordinary: {AP: 28/33}
confirmed: {dota: "DOTA_devkit 9938855, input 38119c3780fa"}
