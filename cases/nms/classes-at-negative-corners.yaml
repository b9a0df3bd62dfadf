format: 1
title: Classes stay apart at negative coordinates
rules: [N3, B5]
task: nms
iou_threshold: 0.25
detections:
  - {box: [-40, -40, 4, 4], score: 0.9, class: cat}
  - {box: [-40, -40, 4, 4], score: 0.8, class: dog}
derivation: |
  The classes differ, so both stay. Shifting each class by the largest coordinate plus 1 moves the dog by only
  5, and it is suppressed.
expect:
  coco: {kept: [0, 1]}
  voc2007: {kept: [0, 1]}
  voc2010: {kept: [0, 1]}
