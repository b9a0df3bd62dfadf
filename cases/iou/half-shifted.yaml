format: 1
title: A box shifted by half its width
rules: [O1]
task: iou
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [5, 0, 15, 10]}
derivation: |
  They share 50 of 150: 1/3. With inclusive pixels, 66 of 176: 3/8. Over one box's area it would be 1/2.
  An object grown to [-1, -1, 10, 10] shares 50 of 171. A detection moved to [4, -1, 14, 9] shares 54 of 146.
  A pixel in the intersection alone gives 66 of 200 - 66, and one in the areas alone 50 of 242 - 50.
expect:
  coco: {iou: [[1/3]]}
  voc2007: {iou: [[3/8]]}
  voc2010: {iou: [[3/8]]}
  coco object_shift=-1,0: {iou: [[50/171]]}
  coco detection_shift=-1,-1: {iou: [[27/73]]}
  coco intersection=extra-pixel: {iou: [[33/67]]}
  voc2010 intersection=no-pixel: {iou: [[25/96]]}
