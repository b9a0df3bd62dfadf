format: 1
title: A threshold of 0.3 is three tenths
rules: [N2]
task: nms
iou_threshold: 0.3
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [0, 0, 10, 3], score: 0.8}
derivation: |
  The IoU is exactly 3/10, so both stay. In float32 it rounds above the double 0.3, and the second goes.
expect:
  coco: {kept: [0, 1]}
