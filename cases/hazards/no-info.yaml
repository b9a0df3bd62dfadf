format: 1
title: The ground truth needs no `info`
rules: [H3]
omit: [info]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
derivation: |
  The detection equals the object, so AP is 1. pycocotools 2.0.10 raises KeyError.
expect:
  coco: {AP: 1}
  voc2007: {AP: 1}
  voc2010: {AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 51a4c01080fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 51a4c01080fa
