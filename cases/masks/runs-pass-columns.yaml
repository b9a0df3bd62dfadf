format: 1
title: A run goes on from the foot of one column to the head of the next
rules: [I1]
images:
  - {id: 1, size: [3, 2]}
objects:
  - {mask: ["##.", "##."]}
detections:
  - {mask: ["###", "##."], score: 0.9}
derivation: |
  In this 3 x 2 image the counts are 0, 4, 2 and 0, 5, 1. The IoU is 4/5, which reaches seven thresholds.
expect:
  coco-segm: {AP: 7/10}
