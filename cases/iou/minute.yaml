format: 1
title: An IoU does not change with the unit
rules: [B2, O1, H9]
task: iou
objects:
  - {box: [0, 0, 0.0001220703125, 0.0001220703125]}
detections:
  - {box: [0, 0, 0.0001220703125, 0.00006103515625]}
derivation: |
  The square has side 2^-13, and the detection is its upper half: 1/2. An epsilon of 1e-7 in a union of 1.5e-8
  gives 0.06.
expect:
  coco: {iou: [[1/2]]}
