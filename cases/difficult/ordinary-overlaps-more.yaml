format: 1
title: Under VOC an ordinary object wins if it overlaps more
rules: [C3]
objects:
  - {box: [0, 0, 72, 10], difficult: true}
  - {box: [0, 0, 100, 10]}
  - {box: [200, 0, 210, 10]}
detections:
  - {box: [0, 0, 100, 10], score: 0.9}
  - {box: [200, 0, 210, 10], score: 0.8}
derivation: |
  The first detection equals the ordinary object, and overlaps the difficult one by 73/101. Under VOC it is a
  hit, so AP is 1. Ignoring whatever reaches a difficult object would give about 1/2.
  Under COCO two of three objects are found.
  The envelope is 1 up to recall 2/3, and 0 beyond. 101-point: 67/101.
expect:
  coco: {AP: 67/101}
  voc2007: {outcomes: [TP, TP], AP: 1}
  voc2010: {outcomes: [TP, TP], AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 0420bea580fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 0420bea580fa
