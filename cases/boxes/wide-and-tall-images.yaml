format: 1
title: Each image has its own width and height
rules: [B2, B5]
images: [{id: 1, size: [1024, 128]}, {id: 2, size: [128, 1024]}]
objects:
  - {box: [900, 20, 930, 40]}
  - {box: [20, 900, 40, 930], image: 2}
detections:
  - {box: [900, 20, 930, 40], score: 0.9}
  - {box: [20, 900, 40, 930], score: 0.8, image: 2}
derivation: |
  Each detection equals its object and lies inside its image, so AP is 1.
  Clipping or normalising with width and height swapped, or with the first image's size, loses a hit.
expect:
  coco: {outcomes: [TP, TP], AP: 1}
  voc2007: {outcomes: [TP, TP], AP: 1}
  voc2010: {outcomes: [TP, TP], AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 28e347279cd5
  voc2010: VOC devkit 2012 in Octave 7.3, input 28e347279cd5
