format: 1
title: An object's size is its field, whatever its mask
rules: [Z2, I3]
objects:
  - {mask: ["##", "##"], area: 2000}
detections:
  - {mask: ["##", "##"], score: 0.9}
derivation: |
  The mask has 4 pixels, but the field says 2000, so the object is medium. The field has no part in the IoU,
  which is 1.
expect:
  coco-segm: {APm: 1, APs: undefined, AP: 1}
