format: 1
title: A detection in an image without objects is a false positive
rules: [S4]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.9, image: 2}
  - {box: [0, 0, 10, 10], score: 0.8}
derivation: |
  The ranks are FP, TP, so AP is 1/2. Skipping the second image would give 1.
  It has no object from the start, so it does not matter when it is skipped.
expect:
  coco: {outcomes: [FP, TP], AP: 1/2}
  voc2007: {outcomes: [FP, TP], AP: 1/2}
  voc2010: {outcomes: [FP, TP], AP: 1/2}
  coco images_without_objects=skipped: {AP: 1}
  coco images_without_objects=skipped-as-given: {AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 549b1d349cd5
  voc2010: VOC devkit 2012 in Octave 7.3, input 549b1d349cd5
