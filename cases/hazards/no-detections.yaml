format: 1
title: An empty result list scores 0
rules: [H2, A3, A6]
objects:
  - {box: [0, 0, 10, 10]}
derivation: |
  Nothing is found, so AP and recall are 0, and precision is 0/0. pycocotools raises IndexError when it loads
  the list.
expect:
  coco: {AP: 0, TP: 0, FP: 0, FN: 1, precision: undefined, recall: 0, AR100: 0}
  voc2007: {AP: 0, TP: 0, FP: 0, FN: 1, precision: undefined, recall: 0}
  voc2010: {AP: 0, TP: 0, FP: 0, FN: 1, precision: undefined, recall: 0}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 84eb52a180fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 84eb52a180fa
