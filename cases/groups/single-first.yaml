format: 1
title: A single object comes before a group that covers the detection better
rules: [G1]
objects:
  - {box: [100, 100, 300, 300], crowd: true}
  - {box: [110, 110, 120, 126]}
detections:
  - {box: [110, 110, 120, 120], score: 0.9}
  - {box: [200, 200, 210, 210], score: 0.8}
derivation: |
  The first detection lies wholly in the group, and has IoU 5/8 with the single object, which it takes. The
  second finds the group: AP 1. Going by the higher overlap would leave the single object unfound, and give
  1/2.
expect:
  openimages: {outcomes: [TP, TP], AP: 1}
