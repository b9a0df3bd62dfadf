format: 1
title: Where a class is not exhaustively annotated, a stray is ignored and a match counts
rules: [F2]
images:
  - {id: 1, not_exhaustive: [1]}
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [20, 0, 30, 10], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.8}
derivation: |
  Under LVIS the stray may be an object that nobody drew, so it is ignored, and the hit gives AP 1. Dropping
  both would give 0. Open Images has no such list: FP, TP gives 1/2.
  So does LVIS, if the list is not read.
expect:
  lvis: {outcomes: [ignored, TP], AP: 1}
  openimages: {outcomes: [FP, TP], AP: 1/2}
  lvis not_exhaustive=unread: {outcomes: [FP, TP], AP: 1/2}
  lvis not_exhaustive=dropped: {AP: 0}
