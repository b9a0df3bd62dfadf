format: 1
title: The order of the objects settles a tied overlap, not their place
rules: [M6]
objects:
  - {box: [40, 0, 140, 10]}
  - {box: [20, 0, 120, 10]}
detections:
  - {box: [30, 0, 130, 10], score: 0.9}
  - {box: [0, 0, 100, 10], score: 0.8}
derivation: |
  The first detection overlaps both objects by 90/110. The second reaches only the last object, by 80/120.
  COCO takes the last, which leaves one hit at seven thresholds: AP50 is 51/101 and AP 7/10 of that, 357/1010.
  VOC takes the first, so both are hits and AP is 1. Taking the last would give about 1/2.
  COCO with iou_tie=first has VOC's two hits at 0.5.
expect:
  coco: {outcomes: [TP, FP], AP: 357/1010, AP50: 51/101}
  voc2007: {outcomes: [TP, TP], AP: 1}
  voc2010: {outcomes: [TP, TP], AP: 1}
  coco iou_tie=first: {outcomes: [TP, TP], AP50: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 3617b22b80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 3617b22b80fa
