format: 1
title: At a threshold of 1 nothing is suppressed
rules: [N2]
task: nms
iou_threshold: 1
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.8}
derivation: |
  Even equal boxes overlap by no more than 1, so both stay. Suppressing at equality, or merging equal boxes,
  keeps one.
expect:
  coco: {kept: [0, 1]}
  voc2007: {kept: [0, 1]}
  voc2010: {kept: [0, 1]}
