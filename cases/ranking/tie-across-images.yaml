format: 1
title: A tie between images goes to the lower id
rules: [R2]
objects:
  - {box: [0, 0, 10, 10], image: 2}
detections:
  - {box: [200, 0, 210, 10], score: 0.5}
  - {box: [0, 0, 10, 10], score: 0.5, image: 2}
derivation: |
  By image id, and also as listed, the ranks are FP, TP, so AP is 1/2. Taking the last image first would give
  1.
  So would taking the last listed first, but not if that holds only within an image.
expect:
  coco: {AP: 1/2}
  voc2007: {AP: 1/2}
  voc2010: {AP: 1/2}
  coco score_tie=input-reversed: {AP: 1}
  coco score_tie=reversed-in-image: {AP: 1/2}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 060ad0109cd5
  voc2010: VOC devkit 2012 in Octave 7.3, input 060ad0109cd5
