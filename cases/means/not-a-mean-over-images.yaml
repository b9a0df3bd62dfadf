format: 1
title: Images are not scored one by one
rules: [A1, P2]
objects:
  - {box: [0, 0, 10, 10], class: cat}
  - {box: [20, 0, 30, 10], class: dog}
  - {box: [0, 0, 10, 10], class: cat, image: 2}
detections:
  - {box: [0, 0, 10, 10], score: 0.9, class: cat}
  - {box: [200, 0, 210, 10], score: 0.8, class: cat}
  - {box: [0, 0, 10, 10], score: 0.7, class: cat, image: 2}
  - {box: [220, 0, 230, 10], score: 0.6, class: dog}
derivation: |
  Over both images the cats are TP, FP, TP: 253/303, 28/33 or 5/6. The dog has 0, so the means are half of
  those.
  Alone, the images score 1/2 and 1, for a mean of 3/4. Averaging each class over its images gives 1/2.
  With its classes pooled, the first image finds one of two objects at its first rank: (51/101 + 1) / 2 =
  76/101.
expect:
  coco: {AP: 253/606}
  voc2007: {AP: 14/33}
  voc2010: {AP: 5/12}
  coco mean=images: {AP: 3/4}
  coco mean=images-per-class: {AP: 1/2}
  coco mean=images-pooled: {AP: 76/101}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 54b5295d12bb
  voc2010: VOC devkit 2012 in Octave 7.3, input 54b5295d12bb
