format: 1
title: Without objects, AP is undefined
rules: [A6, A2]
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
derivation: |
  The only class has nothing to find, so every mean is of nothing: undefined, not 0 or 1. The detection is
  false, so precision and F1 are 0/1, and recall is 0/0.
  The setting undefined puts 0 or 1 in place of AP and AR, and leaves recall as it is.
expect:
  coco:
    outcomes: [FP]
    AP: undefined
    AP50: undefined
    FP: 1
    precision: 0
    recall: undefined
    F1: 0
    AR100: undefined
  voc2007: {outcomes: [FP], AP: undefined, AP50: undefined, FP: 1, precision: 0, recall: undefined, F1: 0}
  voc2010: {outcomes: [FP], AP: undefined, AP50: undefined, FP: 1, precision: 0, recall: undefined, F1: 0}
  coco undefined=zero: {AP: 0, AR100: 0, recall: undefined}
  coco undefined=one: {AP: 1, AR100: 1, recall: undefined}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input c83f0f9b80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input c83f0f9b80fa
