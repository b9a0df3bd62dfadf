format: 1
title: A detection's box has no part in its mask's overlap
rules: [I1]
objects:
  - {mask: ["##", "##"]}
detections:
  - {box: [50, 50, 60, 60], mask: ["##", "##"], score: 0.9}
derivation: |
  The masks are equal, so AP is 1, though the box lies elsewhere. Testing the boxes first would give 0.
expect:
  coco-segm: {AP: 1}
