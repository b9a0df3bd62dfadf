format: 1
title: Labels in NMS are only names
rules: [N3, S3]
task: nms
detections:
  - {box: [0, 0, 10, 10], score: 0.9, class: 1000}
  - {box: [0, 0, 10, 10], score: 0.8, class: 1000}
  - {box: [0, 0, 10, 10], score: 0.7, class: 300}
derivation: |
  The first box suppresses the second, of its own class, but not the third. Disregarding the labels would keep
  only the first.
expect:
  coco: {kept: [0, 2]}
  voc2007: {kept: [0, 2]}
  voc2010: {kept: [0, 2]}
