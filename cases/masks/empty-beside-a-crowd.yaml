format: 1
title: An empty mask does not lie on a crowd
rules: [I2, I1]
objects:
  - {mask: ["##", "##"], crowd: true}
  - {mask: ["##"], at: [4, 0]}
detections:
  - {mask: ["."], score: 0.9}
  - {mask: ["##"], at: [4, 0], score: 0.8}
derivation: |
  The empty detection overlaps nothing, though its share on the crowd is 0/0. FP, TP gives 1/2. Taking 0/0 as
  1 would ignore it, and give 1.
expect:
  coco-segm: {outcomes: [FP, TP], AP: 1/2}
