format: 1
title: A mask may have several parts
rules: [I1]
objects:
  - {mask: ["##..###"]}
detections:
  - {mask: ["##"], score: 0.9}
  - {mask: ["##..###"], score: 0.8}
derivation: |
  The first detection has one part alone, 2 of 5 pixels, and misses. FP, TP gives 1/2. Dice, 4/7, or the
  share of the smaller mask would make it a hit.
expect:
  coco-segm: {outcomes: [FP, TP], AP: 1/2}
