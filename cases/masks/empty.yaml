format: 1
title: Two empty masks do not match
rules: [I1]
objects:
  - {mask: ["."]}
  - {mask: ["##"], at: [4, 0]}
detections:
  - {mask: ["."], score: 0.9}
  - {mask: ["##"], at: [4, 0], score: 0.8}
derivation: |
  The empty detection overlaps nothing. FP, TP with two objects gives 51 * 1/2 / 101 = 51/202. Taking 0/0 as
  1 would give 1.
  Both empty masks have size 0, so putting that outside every range leaves only the hit.
expect:
  coco-segm: {outcomes: [FP, TP], AP: 51/202}
  coco-segm zero_area=outside: {AP: 1}
