format: 1
title: Under Open Images a difficult object is an ordinary one
rules: [C2, G2]
objects:
  - {box: [0, 0, 10, 10], difficult: true}
  - {box: [20, 0, 30, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.8}
  - {box: [20, 0, 30, 10], score: 0.7}
derivation: |
  Only VOC reads the flag, so the ranks are TP, FP, TP: AP (1 + 2/3) / 2 = 5/6. Treating the object as a group,
  or as VOC does, would ignore the duplicate and give 1.
expect:
  openimages: {outcomes: [TP, FP, TP], AP: 5/6}
