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
  Dice is 2 * 2 / (2 + 4) = 2/3, which reaches four thresholds. Over the smaller mask the overlap is 2/2.
expect:
  coco-segm: {AP: 1/10, AP50: 1}
  coco-segm mask_overlap=iosum: {AP: 0}
  coco-segm mask_overlap=dice: {AP: 2/5}
  coco-segm mask_overlap=iomin: {AP: 1}
