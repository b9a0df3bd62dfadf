format: 1
title: Even at a threshold of 0, a box suppresses only its own class
rules: [N3, N2]
task: nms
iou_threshold: 0
detections:
  - {box: [0, 0, 10, 10], score: 0.9, class: 400}
  - {box: [0, 0, 10, 10], score: 0.8, class: 300}
  - {box: [0, 0, 10, 10], score: 0.7, class: 500}
  - {box: [20, 0, 30, 10], score: 0.6, class: 400}
derivation: |
  The three equal boxes are of three classes, and the last is apart from the first, so all stay. Suppressing at
  equality drops the last, but still none of another class. Class-agnostic NMS would keep the first and the last.
expect:
  coco: {kept: [0, 1, 2, 3]}
  coco nms_compare=inclusive: {kept: [0, 1, 2]}
