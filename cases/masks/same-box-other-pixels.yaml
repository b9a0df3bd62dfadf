format: 1
title: Masks with one box may share no pixel
rules: [I1]
objects:
  - {mask: ["#.", ".#"]}
detections:
  - {mask: [".#", "#."], score: 0.9}
  - {mask: ["#.", ".#"], score: 0.8}
derivation: |
  The two diagonals share nothing, so the ranks are FP, TP: AP 1/2. By their boxes the first would be a hit,
  and give 1.
expect:
  coco-segm: {outcomes: [FP, TP], AP: 1/2}
