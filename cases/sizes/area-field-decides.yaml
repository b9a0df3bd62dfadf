format: 1
title: An object's size is its area field
rules: [Z2, Z4]
objects:
  - {box: [0, 0, 50, 50], area: 900}
detections:
  - {box: [0, 0, 50, 50], score: 0.9}
derivation: |
  The field says 900, so the object is small, and the detection that takes it is a hit there, though its own
  area is 2500. APs is 1 and APm undefined.
  By the box's area it would be the other way round.
expect:
  coco: {APs: 1, APm: undefined, AP: 1}
  coco object_area=box: {APs: undefined, APm: 1}
