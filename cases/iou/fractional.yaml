format: 1
title: Fractional corners count as given
rules: [B5, O1]
task: iou
objects:
  - {box: [0.5, 0.25, 2.5, 1.75]}
detections:
  - {box: [1.25, 0.5, 3, 2.5]}
derivation: |
  They share 1.25 * 1.25 of 3 + 3.5 - 1.5625: 25/79. With inclusive pixels, 2.25 * 2.25 of 7.5 + 8.25 -
  5.0625: 9/19. Cut to whole numbers they give 1/5.
  Cut corners are [0, 0, 2, 1] and [1, 0, 3, 2]. With its position and size cut, the object is the same, and
  the detection is [1, 0, 2, 2]: 1 of 2 + 2 - 1.
  If the object stays as it is, those two detections share 2.25 of 3 + 4 - 2.25, and 1.5 of 3 + 2 - 1.5.
  Over the larger area, the boxes as given overlap by 1.5625/3.5 = 25/56.
  The centres are 0.625 and 0.5 apart, and the enclosing box is 2.5 by 2.25. So DIoU is 25/79 -
  0.640625/11.3125 = 25/79 - 41/724 = 14861/57196.
expect:
  coco: {iou: [[25/79]]}
  voc2007: {iou: [[9/19]]}
  voc2010: {iou: [[9/19]]}
  coco coordinates=truncated: {iou: [[1/5]]}
  coco coordinates=truncated-xywh: {iou: [[1/3]]}
  coco coordinates=truncated-detections: {iou: [[9/19]]}
  coco coordinates=truncated-detections-xywh: {iou: [[3/7]]}
  coco overlap=iomax: {iou: [[25/56]]}
  coco iou_variant=diou: {iou: [[14861/57196]]}
