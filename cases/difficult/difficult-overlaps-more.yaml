format: 1
title: Under VOC a difficult object wins if it overlaps more
rules: [C3]
objects:
  - {box: [0, 0, 100, 10]}
  - {box: [0, 0, 72, 10], difficult: true}
  - {box: [200, 0, 210, 10]}
detections:
  - {box: [0, 0, 72, 10], score: 0.9}
  - {box: [200, 0, 210, 10], score: 0.8}
derivation: |
  The first detection equals the difficult object, and overlaps the ordinary one by 73/101. Under VOC it is
  ignored, so one of two objects is found.
  The envelope is 1 up to recall 1/2, and 0 beyond. All-point: 1/2. 11-point: 6/11.
  Preferring the ordinary object would give 1. Under COCO two of three are found.
  The envelope is 1 up to recall 2/3, and 0 beyond. 101-point: 67/101.
expect:
  coco: {AP: 67/101}
  voc2007: {outcomes: [ignored, TP], AP: 6/11}
  voc2010: {outcomes: [ignored, TP], AP: 1/2}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 8f039eb580fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 8f039eb580fa
