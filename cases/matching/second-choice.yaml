format: 1
title: COCO offers a second choice, and VOC does not
rules: [M5]
objects:
  - {box: [0, 0, 100, 10]}
  - {box: [20, 0, 120, 10]}
detections:
  - {box: [0, 0, 100, 10], score: 0.9}
  - {box: [7, 0, 107, 10], score: 0.8}
derivation: |
  The second detection overlaps the taken object by 93/107 and the free one by 87/113 = 0.77. Under COCO it is
  a hit at six thresholds: AP is (6 + 4 * 51/101) / 10 = 81/101, AP50 is 1, and AR is (6 + 4/2) / 10 = 4/5.
  Under VOC it is a false positive.
  The envelope is 1 up to recall 1/2, and 0 beyond. All-point: 1/2. 11-point: 6/11.
  Without a second choice COCO's AP would be 51/101.
  The free object is neither flagged nor ignored, so a second choice of only those gives the same.
expect:
  coco: {outcomes: [TP, TP], AP: 81/101, AP50: 1, AR100: 4/5}
  voc2007: {outcomes: [TP, FP], AP: 6/11}
  voc2010: {outcomes: [TP, FP], AP: 1/2}
  coco candidates=all: {AP: 51/101}
  coco candidates=all-then-flagged: {AP: 51/101}
  coco candidates=all-then-ignored: {AP: 51/101}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input ea576a5980fa
  voc2010: VOC devkit 2012 in Octave 7.3, input ea576a5980fa
