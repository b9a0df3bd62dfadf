format: 1
title: A box at exactly the threshold stays
rules: [N2, B4]
task: nms
detections:
  - {box: [0, 0, 100, 10], score: 0.9}
  - {box: [0, 0, 50, 10], score: 0.8}
derivation: |
  The IoU is 1/2, which is not above 0.5, so both stay. Suppressing at equality would drop the second.
  With inclusive pixels it is 51/101, and the second goes.
expect:
  coco: {kept: [0, 1]}
  voc2007: {kept: [0]}
  voc2010: {kept: [0]}
  coco nms_compare=inclusive: {kept: [0]}
