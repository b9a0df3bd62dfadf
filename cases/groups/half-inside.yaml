format: 1
title: A detection that lies half in a group falls to it
rules: [G1, M2]
objects:
  - {box: [100, 100, 300, 300], crowd: true}
detections:
  - {box: [94, 150, 104, 160], score: 0.9}
  - {box: [95, 110, 105, 120], score: 0.8}
derivation: |
  The group covers 2/5 of the first detection, which is a false positive, and exactly 1/2 of the second,
  which is enough. FP, TP gives 1/2. A strict comparison, or IoU, would give 0.
expect:
  openimages: {outcomes: [FP, TP], AP: 1/2}
