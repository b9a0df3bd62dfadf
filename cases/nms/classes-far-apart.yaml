format: 1
title: Classes stay apart in a large image
rules: [N3]
task: nms
detections:
  - {box: [4096, 4096, 4196, 4196], score: 0.9, class: cat}
  - {box: [7680, 7680, 7780, 7780], score: 0.8, class: cat}
  - {box: [0, 0, 100, 100], score: 0.7, class: dog}
derivation: |
  No two boxes meet, so all stay. Shifting each class by a fixed 4096 or 7680 lays the dog on a cat.
expect:
  coco: {kept: [0, 1, 2]}
  voc2007: {kept: [0, 1, 2]}
  voc2010: {kept: [0, 1, 2]}
