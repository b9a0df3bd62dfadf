format: 1
title: Both documents may be shuffled throughout
rules: [S3, P2, A1]
images: [{id: 5}, {id: 2}, {id: 9}]
classes: {dog: 4, cat: 1}
objects:
  - {box: [0, 0, 10, 10], image: 9, class: cat, id: 12}
  - {box: [20, 0, 30, 10], image: 2, class: dog, id: 3}
  - {box: [40, 0, 50, 10], image: 5, class: cat, id: 40}
  - {box: [0, 0, 10, 10], image: 9, class: dog, id: 8}
detections:
  - {box: [0, 0, 10, 10], score: 0.6, image: 9, class: dog}
  - {box: [40, 0, 50, 10], score: 0.7, image: 5, class: cat}
  - {box: [20, 0, 30, 10], score: 0.85, image: 5, class: dog}
  - {box: [0, 0, 10, 10], score: 0.9, image: 9, class: cat}
  - {box: [20, 0, 30, 10], score: 0.5, image: 2, class: dog}
  - {box: [40, 0, 50, 10], score: 0.8, image: 2, class: cat}
derivation: |
  By score the cats are TP, FP, TP: 253/303, 28/33 or 5/6. The dogs are FP, TP, TP: 2/3. The means are
  455/606, 25/33 and 3/4.
  Code that takes either document for sorted loses boxes.
expect:
  coco: {outcomes: [TP, TP, FP, TP, TP, FP], AP: 455/606}
  voc2007: {outcomes: [TP, TP, FP, TP, TP, FP], AP: 25/33}
  voc2010: {outcomes: [TP, TP, FP, TP, TP, FP], AP: 3/4}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input cbbeb6258610
  voc2010: VOC devkit 2012 in Octave 7.3, input cbbeb6258610
