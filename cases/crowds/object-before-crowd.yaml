format: 1
title: An object that counts beats a crowd that overlaps more
rules: [C3]
objects:
  - {box: [0, 0, 200, 50], crowd: true}
  - {box: [0, 0, 100, 10]}
detections:
  - {box: [0, 0, 72, 10], score: 0.9}
derivation: |
  The detection lies wholly on the crowd, and overlaps the object by 0.72. It takes the object at five
  thresholds and is ignored at the rest, so AP is 1/2 and AP50 is 1.
  If the best overlap won, AP would be 0.
  It does if all ignored objects compete as equals, or the flagged ones, but not if only those of other sizes
  do.
expect:
  coco: {outcomes: [TP], AP: 1/2, AP50: 1}
  coco flag_priority=equal: {outcomes: [ignored], AP: 0}
  coco flag_priority=flags-equal: {AP: 0}
  coco flag_priority=sizes-equal: {AP: 1/2}
