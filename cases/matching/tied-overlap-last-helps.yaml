format: 1
title: Of equal overlaps COCO takes the last, and VOC the first
rules: [M6]
objects:
  - {box: [20, 0, 120, 10]}
  - {box: [40, 0, 140, 10]}
detections:
  - {box: [30, 0, 130, 10], score: 0.9}
  - {box: [0, 0, 100, 10], score: 0.8}
derivation: |
  The first detection overlaps both objects by 90/110. The second reaches only the first object, by 80/120.
  COCO takes the last, so there are two hits at four thresholds and one at three more: AP is (4 + 3 * 51/101)
  / 10 = 557/1010, and AP50 is 1.
  VOC takes the first: TP, FP.
  The envelope is 1 up to recall 1/2, and 0 beyond. All-point: 1/2. 11-point: 6/11.
  Taking the first would make COCO's AP50 51/101.
expect:
  coco: {outcomes: [TP, TP], AP: 557/1010, AP50: 1}
  voc2007: {outcomes: [TP, FP], AP: 6/11}
  voc2010: {outcomes: [TP, FP], AP: 1/2}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input f7c29c9e80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input f7c29c9e80fa
