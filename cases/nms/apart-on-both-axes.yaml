format: 1
title: Boxes apart do not suppress each other
rules: [O1, N1]
task: nms
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [20, 20, 30, 30], score: 0.8}
derivation: |
  They share nothing, so both stay. Two negative sides multiplied would give an overlap of 1.
expect:
  coco: {kept: [0, 1]}
  voc2007: {kept: [0, 1]}
  voc2010: {kept: [0, 1]}
