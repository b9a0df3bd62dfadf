format: 1
title: NMS does not clip
rules: [B5]
task: nms
detections:
  - {box: [0, 0, 40, 10], score: 0.9}
  - {box: [-60, 0, 40, 10], score: 0.8}
derivation: |
  The overlap is 40/100, or 41/101 with inclusive pixels, so both stay. With the corner raised to 0 they are
  equal, and the second goes.
expect:
  coco: {kept: [0, 1]}
  voc2007: {kept: [0, 1]}
  voc2010: {kept: [0, 1]}
