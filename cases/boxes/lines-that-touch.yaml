format: 1
title: A box without width overlaps nothing, not even a line along it
rules: [B5]
objects:
  - {box: [10, 0, 10, 20]}
  - {box: [50, 0, 50, 20]}
detections:
  - {box: [10, 0, 10, 30], score: 0.9}
  - {box: [90, 0, 90, 20], score: 0.8}
derivation: |
  No box has an area, so nothing overlaps and AP is 0. No two are equal either.
  Taking 0/0 for 1 where boxes touch makes a hit of the first detection, which lies along the first object. Precision
  is then 1 up to recall 1/2: 51/101. Taking it for 1 anywhere makes two hits.
expect:
  coco: {outcomes: [FP, FP], AP: 0}
  coco empty_overlap=one-if-equal: {AP: 0}
  coco empty_overlap=one-if-touching: {AP: 51/101}
  coco empty_overlap=one: {AP: 1}
