format: 1
title: An annotation may have id 0
rules: [H1]
objects:
  - {box: [0, 0, 10, 10], id: 0}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
derivation: |
  The detection equals the object, so AP is 1. pycocotools stores the id of the match, reads 0 as no match,
  and gives 0.
expect:
  coco: {AP: 1}
  voc2007: {AP: 1}
  voc2010: {AP: 1}
  coco annotation_ids=pycocotools: {AP: 0}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input ac022bb180fa
  voc2010: VOC devkit 2012 in Octave 7.3, input ac022bb180fa
