format: 1
title: Mask IoU is a ratio of pixel counts
rules: [I1]
objects:
  - {mask: ["###", "###", "##."]}
detections:
  - {mask: [".##", "###", "###"], score: 0.9}
derivation: |
  Each mask has 8 pixels, and they share 7: IoU 7/9. That reaches the six thresholds up to 0.75, so AP is
  3/5. Dice, 7/8, would give 4/5.
expect:
  coco-segm: {AP: 3/5, AP50: 1, AP75: 1}
