format: 1
title: A hole is no part of a mask
rules: [I1]
objects:
  - {mask: ["#####", "#...#", "#...#", "#...#", "#####"]}
detections:
  - {mask: ["#####", "#####", "#####", "#####", "#####"], score: 0.9}
derivation: |
  The ring has 16 pixels and the square 25: IoU 16/25, which reaches 0.5, 0.55 and 0.6. Filling the hole
  would give 1.
  The boxes around the two are equal, so mask_overlap=boxes gives 1.
expect:
  coco-segm: {AP: 3/10, AP75: 0}
  coco-segm mask_overlap=boxes: {AP: 1}
