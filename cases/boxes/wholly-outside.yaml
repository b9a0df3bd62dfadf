format: 1
title: Boxes outside the image are matched where they lie
rules: [B5]
objects:
  - {box: [-30, -30, -20, -20]}
detections:
  - {box: [-60, -30, -50, -20], score: 0.9}
  - {box: [-30, -30, -20, -20], score: 0.8}
derivation: |
  The first detection meets nothing, and the second equals the object: FP, TP, and AP is 1/2.
  Clipping leaves no area, so COCO's AP would be 0. Moving each box to the origin would give 1.
expect:
  coco: {outcomes: [FP, TP], AP: 1/2}
  voc2007: {outcomes: [FP, TP], AP: 1/2}
  voc2010: {outcomes: [FP, TP], AP: 1/2}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 76854ff080fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 76854ff080fa
