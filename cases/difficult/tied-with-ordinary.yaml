format: 1
title: Under VOC a difficult object listed first wins a tie
rules: [M6, C3]
objects:
  - {box: [0, 0, 10, 10], difficult: true}
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 30, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [20, 0, 30, 10], score: 0.8}
derivation: |
  The first detection equals two objects. VOC takes the first, which is difficult, so one of two objects is
  found.
  The envelope is 1 up to recall 1/2, and 0 beyond. All-point: 1/2. 11-point: 6/11.
  Listing difficult objects last would give 1. Under COCO two of three are found.
  The envelope is 1 up to recall 2/3, and 0 beyond. 101-point: 67/101.
  If of equal overlaps the object that counts goes first, VOC has two hits.
expect:
  coco: {AP: 67/101}
  voc2007: {outcomes: [ignored, TP], AP: 6/11}
  voc2010: {outcomes: [ignored, TP], AP: 1/2}
  voc2010 iou_tie=counted-first: {outcomes: [TP, TP], AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 303391a880fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 303391a880fa
