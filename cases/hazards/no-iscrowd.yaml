format: 1
title: Without `iscrowd`, an object is ordinary
rules: [H3, C1]
omit: [iscrowd]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
derivation: |
  The object counts and is found, so AP is 1. pycocotools raises KeyError.
expect:
  coco: {AP: 1}
  voc2007: {AP: 1}
  voc2010: {AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 38b9c6bf80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 38b9c6bf80fa
