format: 1
title: A mask IoU of exactly 1/2 is a match
rules: [I1, M2]
objects:
  - {mask: ["##", "##"]}
detections:
  - {mask: ["##"], score: 0.9}
derivation: |
  They share 2 of 4 pixels, which reaches only the first threshold: AP50 1 and AP 1/10. A union that counts
  shared pixels twice gives 1/3, and AP 0.
expect:
  coco-segm: {AP: 1/10, AP50: 1}
