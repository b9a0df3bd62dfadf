format: 1
title: A detection that loses at 0.5 may win at 0.75
rules: [M7, R1]
objects:
  - {box: [0, 0, 100, 10]}
detections:
  - {box: [0, 0, 72, 10], score: 0.9}
  - {box: [0, 0, 100, 10], score: 0.8}
derivation: |
  At the five thresholds up to 0.7 the ranks are TP, FP, with AP 1. At the other five they are FP, TP, with AP
  1/2. COCO's AP is 3/4.
  Matching once at 0.5 would give 1/2, and so would letting the better overlap choose first.
expect:
  coco: {outcomes: [TP, FP], AP: 3/4, AP50: 1, AP75: 1/2, AR1: 1/2, AR10: 1}
  voc2007: {outcomes: [TP, FP], AP: 1}
  voc2010: {outcomes: [TP, FP], AP: 1}
  coco rematch=no: {AP: 1/2}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input c87b0cdb80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input c87b0cdb80fa
