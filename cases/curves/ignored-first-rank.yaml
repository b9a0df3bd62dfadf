format: 1
title: An ignored detection makes no point of the curve
rules: [P3, P2]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 30, 10], crowd: true, difficult: true}
detections:
  - {box: [20, 0, 30, 10], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.8}
derivation: |
  The first detection is ignored under every protocol, so the curve is one hit and AP is 1.
  A point with precision 0 there, read without the envelope, would give 100/101 or 10/11.
  One with precision 0/0, which then spreads, leaves the mean undefined.
expect:
  coco: {outcomes: [ignored, TP], AP: 1}
  voc2007: {outcomes: [ignored, TP], AP: 1}
  voc2010: {outcomes: [ignored, TP], AP: 1}
  coco envelope=no-with-ignored: {AP: 100/101}
  coco class_all_ignored=nan-if-first: {AP: undefined}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 25dc53d280fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 25dc53d280fa
