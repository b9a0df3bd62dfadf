format: 1
title: In inclusive pixels too, a box at the threshold stays
rules: [N2, B4]
task: nms
iou_threshold: 0.25
detections:
  - {box: [0, 0, 39, 10], score: 0.9}
  - {box: [0, 0, 9, 10], score: 0.8}
derivation: |
  With inclusive pixels the IoU is 10/40, and on continuous coordinates 9/39. Neither is above 0.25, so both
  stay. Suppressing at equality drops the second under VOC.
expect:
  coco: {kept: [0, 1]}
  voc2007: {kept: [0, 1]}
  voc2010: {kept: [0, 1]}
  voc2010 nms_compare=inclusive: {kept: [0]}
