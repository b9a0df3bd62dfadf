format: 1
title: NMS measures by IoU, not by containment
rules: [N2, O1]
task: nms
detections:
  - {box: [100, 100, 200, 200], score: 0.9}
  - {box: [120, 120, 180, 180], score: 0.8}
  - {box: [0, 0, 10, 10], score: 0.7}
  - {box: [0, 0, 30, 10], score: 0.6}
derivation: |
  The pairs overlap by 9/25 and 1/3, so all four stay. Dividing by either box's area alone would drop one.
expect:
  coco: {kept: [0, 1, 2, 3]}
  voc2007: {kept: [0, 1, 2, 3]}
  voc2010: {kept: [0, 1, 2, 3]}
