format: 1
title: A width and a height are not the far corner
rules: [B1]
objects:
  - {box: [200, 100, 230, 120]}
detections:
  - {box: [200, 100, 230, 120], score: 0.9}
derivation: |
  The boxes are equal, so AP is 1. In COCO's documents both are [200, 100, 30, 20].
  Read as corners, that box is inside out, overlaps nothing, and gives 0.
expect:
  coco: {AP: 1}
  voc2007: {AP: 1}
  voc2010: {AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 21449c3680fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 21449c3680fa
