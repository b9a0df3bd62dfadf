format: 1
title: Open Images adds no pixel to a side
rules: [B4]
objects:
  - {box: [0, 0, 4, 4]}
detections:
  - {box: [0, 0, 2.75, 2.75], score: 0.9}
  - {box: [0, 0, 4, 4], score: 0.8}
derivation: |
  The first detection has IoU 121/256, a miss, so FP, TP gives 1/2. With inclusive pixels it would have
  9/16, and give 1.
expect:
  openimages: {outcomes: [FP, TP], AP: 1/2}
