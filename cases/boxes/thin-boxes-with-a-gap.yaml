format: 1
title: Thin boxes with a gap between them share nothing
rules: [B5, B4]
objects:
  - {box: [10, 0, 10.25, 100]}
  - {box: [50, 200, 50.25, 300]}
detections:
  - {box: [10.375, 0, 10.625, 100], score: 0.9}
  - {box: [55, 200, 55.25, 300], score: 0.8}
derivation: |
  The gaps are 1/8 and 4.75, so neither detection overlaps its object: AP is 0.
  With an added pixel each box is 1.25 wide, and the first pair shares 7/8 of 13/8: IoU 7/13, a hit at 0.5 alone.
  One hit of two objects gives 51/101. Testing for a gap before adding the pixel loses it.
  Clamping before adding it gives both pairs 1 of 3/2, so both hit.
expect:
  coco: {AP: 0, AP50: 0}
  coco pixel_offset=1: {AP50: 51/101}
  coco pixel_offset=1 intersection=zero-if-apart: {AP50: 0}
  coco pixel_offset=1 intersection=clamped-first: {AP50: 1}
