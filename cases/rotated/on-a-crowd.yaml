format: 1
title: A rotated crowd absorbs what lies inside it
rules: [O2, C1]
objects:
  - {rotated: [100, 100, 60, 20, 30]}
  - {rotated: [300, 300, 200, 100, 30], crowd: true}
detections:
  - {rotated: [300, 300, 20, 10, 80], score: 0.9}
  - {rotated: [100, 100, 60, 20, 30], score: 0.8}
derivation: |
  The first detection lies wholly in the crowd, and is ignored. DOTA knows no crowds: there it is a false
  positive, and one object of two is found at precision 1/2, which six points reach.
expect:
  coco-rotated: {AP: 1, outcomes: [ignored, TP]}
  dota: {AP: 3/11}
confirmed: {dota: "DOTA_devkit 9938855, input 59e5811780fa"}
