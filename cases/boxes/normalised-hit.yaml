format: 1
title: An overlap does not depend on the unit
rules: [B2, O1]
objects:
  - {box: [0.125, 0.125, 0.140625, 0.140625]}
detections:
  - {box: [0.125, 0.125, 0.140625, 0.1337890625], score: 0.9}
derivation: |
  The object's sides are 1/64, and the detection has 9/16 = 0.5625 of its height. It is a hit at 0.5 and 0.55,
  so AP is 2/10.
  Adding a pixel gives 1. Dropping boxes below one pixel leaves nothing to score.
expect:
  coco: {AP: 1/5, AP50: 1}
