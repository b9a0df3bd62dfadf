format: 1
title: A lowered box still lowers others
rules: [V6]
task: nms
iou_threshold: 0.25
detections:
  - {box: [0, 10, 10, 20], score: 0.3}
  - {box: [0, 0, 10, 20], score: 0.8}
  - {box: [0, 0, 10, 10], score: 0.9}
derivation: |
  The last box lowers the middle one by 1/2, or exp(-0.5). That is still picked before the first box, and
  lowers it by as much. Hard NMS would leave the first at 0.3.
expect:
  coco soft_nms=linear: {scores: [0.15, 0.4, 0.9]}
  coco soft_nms=gaussian: {scores: [0.181959, 0.485225, 0.9]}
