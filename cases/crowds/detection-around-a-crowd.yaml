format: 1
title: Covering a crowd is not lying on it
rules: [O2]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [100, 0, 110, 10], crowd: true}
detections:
  - {box: [100, 0, 130, 10], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.8}
derivation: |
  The first detection has 1/3 of its area on the crowd: FP, TP, and AP is 1/2.
  Over the crowd's area, or the smaller one, the overlap would be 1, and so would AP.
  Plain IoU is 1/3 too, and changes nothing.
expect:
  coco: {outcomes: [FP, TP], AP: 1/2}
  coco crowd_overlap=iog: {AP: 1}
  coco crowd_overlap=iomin: {AP: 1}
  coco crowd_overlap=iou: {AP: 1/2}
