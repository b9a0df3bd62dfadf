format: 1
title: A mask on a crowd's pixels is ignored
rules: [I2]
objects:
  - {mask: ["##", "##"]}
  - {mask: ["####", "#..#", "#..#", "####"], at: [20, 0], zoom: 4, crowd: true}
detections:
  - {mask: ["##"], at: [20, 0], score: 0.9}
  - {mask: ["##"], at: [22, 0], score: 0.8}
  - {mask: ["##", "##"], score: 0.7}
derivation: |
  Both small masks lie wholly on the crowd, so they are ignored, and the hit gives AP 1. Plain IoU, 2/192,
  would give 1/3.
  Over the crowd's pixels the overlap is 2/192 as well: FP, FP, TP.
expect:
  coco-segm: {outcomes: [ignored, ignored, TP], AP: 1}
  coco-segm mask_crowd_overlap=iou: {AP: 1/3}
  coco-segm mask_crowd_overlap=iog: {AP: 1/3}
