format: 1
title: Exactly half on a crowd is enough at 0.5
rules: [O2, M2]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [100, 100, 400, 400], crowd: true}
detections:
  - {box: [50, 200, 150, 210], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.8}
derivation: |
  The first detection has 50/100 of its area on the crowd. It is ignored at 0.5 alone, so AP50 is 1 and AP is
  (1 + 9/2) / 10 = 11/20.
  A strict comparison would make both 1/2.
  So does an epsilon, which leaves the overlap just below 1/2, unless the crowd is measured without it.
  If a crowd absorbs from 0.5 at every threshold, AP is 1.
expect:
  coco: {outcomes: [ignored, TP], AP: 11/20, AP50: 1}
  coco iou_epsilon=1e-07: {AP: 1/2}
  coco crowd_overlap=ioa-without-epsilon iou_epsilon=1e-07: {AP: 11/20}
  coco crowd_threshold=0.5: {AP: 1}
