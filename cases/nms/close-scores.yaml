format: 1
title: Scores compare as doubles in NMS
rules: [N4]
task: nms
detections:
  - {box: [0, 0, 10, 10], score: 0.5}
  - {box: [0, 0, 10, 10], score: 0.500000001}
derivation: |
  The second score is higher by 1e-9, so that box stays. In float32 they tie, and the first stays.
expect:
  coco: {kept: [1]}
  voc2007: {kept: [1]}
  voc2010: {kept: [1]}
