format: 1
title: Under DOTA a detection has no second choice
rules: [M5]
objects:
  - {rotated: [100, 100, 60, 20, 30]}
  - {rotated: [100, 100, 40, 20, 30]}
detections:
  - {rotated: [100, 100, 60, 20, 30], score: 0.9}
  - {rotated: [100, 100, 56, 20, 30], score: 0.8}
derivation: |
  The second detection overlaps the objects by 56/60 and 40/56. Its best is taken, so it is a false
  positive. Recall ends at 1/2, which six points reach.
expect:
  dota: {AP: 6/11, outcomes: [TP, FP]}
  dota candidates=free: {AP: 1}
confirmed: {dota: "DOTA_devkit 9938855, input 5d0f29cc80fa"}
