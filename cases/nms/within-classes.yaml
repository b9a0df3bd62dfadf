format: 1
title: A box suppresses only its own class
rules: [N3]
task: nms
detections:
  - {box: [0, 0, 10, 10], score: 0.9, class: cat}
  - {box: [0, 0, 10, 10], score: 0.8, class: dog}
  - {box: [0, 0, 10, 10], score: 0.7, class: dog}
  - {box: [0, 0, 10, 10], score: 0.6, class: cat}
derivation: |
  The best cat and the best dog stay, and each suppresses its copy. Class-agnostic NMS keeps only the first.
expect:
  coco: {kept: [0, 1]}
  voc2007: {kept: [0, 1]}
  voc2010: {kept: [0, 1]}
  coco labels=unread: {kept: [0]}
