format: 1
title: A mask that holds a small crowd is not excused by it
rules: [I2]
objects:
  - {mask: ["##", "##"]}
  - {mask: ["#"], at: [20, 0], crowd: true}
detections:
  - {mask: ["####"], at: [20, 0], score: 0.9}
  - {mask: ["##", "##"], score: 0.7}
derivation: |
  The crowd covers 1/4 of the first mask, so that is a false positive: AP 1/2. Over the crowd's own pixels
  the overlap would be 1.
  The first mask is then ignored, and AP is 1.
expect:
  coco-segm: {outcomes: [FP, TP], AP: 1/2}
  coco-segm mask_crowd_overlap=iog: {outcomes: [ignored, TP], AP: 1}
