format: 1
title: Neither corners nor widths are made whole
rules: [B5]
objects:
  - {box: [10, 0, 21, 10]}
detections:
  - {box: [10.75, 0, 16.375, 10], score: 0.9}
derivation: |
  The detection is 5.625 wide and inside an object 11 wide: 45/88 = 0.51, or 53/96 with inclusive pixels. AP50
  is 1 and COCO's AP 1/10.
  Cutting its width, or rounding its corners, leaves 5/11, and COCO's AP would be 0.
  Rounding its position and width, to 11 and 6, leaves 6/11, which is still a hit at 0.5 alone.
expect:
  coco: {AP: 1/10, AP50: 1}
  voc2007: {AP: 1}
  voc2010: {AP: 1}
  coco coordinates=rounded: {AP: 0}
  coco coordinates=rounded-detections: {AP: 0}
  coco coordinates=rounded-xywh: {AP: 1/10}
  coco coordinates=rounded-detections-xywh: {AP: 1/10}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 7177512d80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 7177512d80fa
