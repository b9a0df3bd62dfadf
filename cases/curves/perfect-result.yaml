format: 1
title: One exact detection scores 1
rules: [P4, M3, A6]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
derivation: |
  The detection has IoU 1 with the only object, so precision is 1 at every recall and AP is 1. The object is
  small, so the medium and large figures are undefined.
  Trapezoids that close at 0 give 0.995, and 101 readings divided by 100 give 1.01.
  With 1 added to its denominator, precision is 1/2 at every recall; or recall ends at 1/2, for 51/101.
expect:
  coco:
    outcomes: [TP]
    AP: 1
    AP50: 1
    AP75: 1
    APs: 1
    APm: undefined
    APl: undefined
    AR1: 1
    AR10: 1
    AR100: 1
    ARs: 1
    ARm: undefined
    ARl: undefined
  voc2007: {outcomes: [TP], AP: 1}
  voc2010: {outcomes: [TP], AP: 1}
  coco precision_epsilon=1: {AP: 1/2}
  coco recall_epsilon=1: {AP: 51/101}
  coco always_undefined=AP: {AP: undefined, AP50: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 3b35cced80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 3b35cced80fa
