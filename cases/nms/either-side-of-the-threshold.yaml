format: 1
title: Just above the threshold a box goes, and just below it stays
rules: [N2]
task: nms
iou_threshold: 0.75
detections:
  - {box: [0, 0, 400, 10], score: 0.9}
  - {box: [0, 0, 301, 10], score: 0.8}
  - {box: [0, 20, 400, 30], score: 0.7}
  - {box: [0, 20, 299, 30], score: 0.6}
derivation: |
  The pairs overlap by 301/400 and 299/400, or 302/401 and 300/401 with inclusive pixels. Only the first is
  above 0.75. A built-in 0.5 would drop both.
expect:
  coco: {kept: [0, 2, 3]}
  voc2007: {kept: [0, 2, 3]}
  voc2010: {kept: [0, 2, 3]}
