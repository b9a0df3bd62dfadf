format: 1
title: An IoU of exactly 0.5 is a match
rules: [M2]
objects:
  - {box: [0, 0, 100, 10]}
detections:
  - {box: [0, 0, 50, 10], score: 0.9}
derivation: |
  The overlap is 50/100, which reaches 0.5 and no other threshold: AP50 is 1 and COCO's AP 1/10. With
  inclusive pixels it is 51/101, a hit.
  A strict comparison, or an epsilon in the union, makes COCO's AP 0.
  One that spares only the threshold 0.9 is strict here too.
expect:
  coco: {AP: 1/10, AP50: 1}
  voc2007: {AP: 1}
  voc2010: {AP: 1}
  coco iou_compare=strict: {AP: 0}
  coco iou_compare=strict-but-0.9: {AP: 0}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 54ef33bf80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 54ef33bf80fa
