format: 1
title: Under DOTA a detected class of difficult objects scores 0
rules: [Q6, C2]
objects:
  - {rotated: [100, 100, 60, 20, 30], class: ship}
  - {rotated: [300, 100, 60, 20, -30], class: plane, difficult: true}
detections:
  - {rotated: [100, 100, 60, 20, 30], score: 0.9, class: ship}
  - {rotated: [300, 100, 60, 20, -30], score: 0.8, class: plane}
derivation: |
  The plane's detection is ignored, and no plane is to be found. That class counts as 0 beside the ships' 1.
expect:
  dota: {AP: 1/2, outcomes: [TP, ignored]}
confirmed: {dota: "DOTA_devkit 9938855, input 9c1808b0dee6"}
