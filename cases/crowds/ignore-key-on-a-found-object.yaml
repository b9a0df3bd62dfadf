format: 1
title: An object marked `ignore` is taken like any other
rules: [C5]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 30, 10], ignore: true}
detections:
  - {box: [20, 0, 30, 10], score: 0.9}
  - {box: [20, 0, 30, 10], score: 0.8}
  - {box: [0, 0, 10, 10], score: 0.7}
derivation: |
  The key has no effect: TP, FP, TP.
  The envelope is 1 up to recall 1/2, and 2/3 up to recall 1. All-point: (1 + 2/3) / 2 = 5/6. 11-point:
  (6 + 5 * 2/3) / 11 = 28/33. 101-point: (51 + 50 * 2/3) / 101 = 253/303.
  Ignoring the object would give 1/2, and treating it as a crowd would give 1.
  An ignored object absorbs one of its two detections, and a crowd both.
expect:
  coco: {outcomes: [TP, FP, TP], AP: 253/303}
  voc2007: {outcomes: [TP, FP, TP], AP: 28/33}
  voc2010: {outcomes: [TP, FP, TP], AP: 5/6}
  coco ignore_field=honoured: {outcomes: [ignored, FP, TP], AP: 1/2}
  coco ignore_field=crowd: {outcomes: [ignored, ignored, TP], AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input de9d65fd80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input de9d65fd80fa
