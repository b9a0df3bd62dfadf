format: 1
title: Two identical rows are two detections
rules: [M4, S1]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [1, 0, 11, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.9, repeat: 2}
derivation: |
  The first takes the first object. The second takes the other, at IoU 9/11, so at 0.5 both are found and AP50
  is 1. Merging the rows would give 51/101.
expect:
  coco: {outcomes: [TP, TP], AP50: 1}
