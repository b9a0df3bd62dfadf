format: 1
title: Points suppress nothing
rules: [B5, N2]
task: nms
detections:
  - {box: [5, 5, 5, 5], score: 0.9}
  - {box: [5, 5, 5, 5], score: 0.8}
  - {box: [50, 50, 50, 50], score: 0.7}
derivation: |
  On continuous coordinates a point overlaps nothing, so all three stay. Taking 0/0 for an overlap drops two.
  With inclusive pixels the first two are one pixel, and the second goes.
  Taking equal points for an overlap drops the second too. Over one box's area, a point still overlaps nothing.
expect:
  coco: {kept: [0, 1, 2]}
  voc2007: {kept: [0, 2]}
  voc2010: {kept: [0, 2]}
  coco empty_overlap=one-if-equal: {kept: [0, 2]}
  coco overlap=ioa: {kept: [0, 1, 2]}
