format: 1
title: Two annotations may share an id
rules: [H1]
objects:
  - {box: [0, 0, 10, 10], id: 1}
  - {box: [20, 0, 30, 10], id: 1}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [20, 0, 30, 10], score: 0.8}
derivation: |
  Both objects are found, so AP is 1. pycocotools looks both up by id and gets the second twice. Its ranks are
  FP, TP, which gives 51/202.
expect:
  coco: {AP: 1}
  voc2007: {AP: 1}
  voc2010: {AP: 1}
  coco annotation_ids=pycocotools: {AP: 51/202}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input d25c8f6d80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input d25c8f6d80fa
