format: 1
title: The classes of an image do not share the cap
rules: [S2]
objects:
  - {box: [0, 0, 10, 10], class: cat}
  - {box: [20, 0, 30, 10], class: dog}
detections:
  - {box: [0, 0, 10, 10], score: 0.95, class: cat}
  - {box: [200, 0, 210, 10], score: 0.9, class: cat, repeat: 99, step: {y: 1, score: -0.005}}
  - {box: [20, 0, 30, 10], score: 0.3, class: dog}
derivation: |
  The dog is the image's 101st detection but the first of its class. Both classes start with their hit, so AP
  is 1.
  A cap of 100 for the image would lose the dog, and give 1/2.
expect:
  coco: {AP: 1, AR1: 1}
  voc2007: {AP: 1}
  voc2010: {AP: 1}
  coco cap_scope=image: {AP: 1/2}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 413636091fac
  voc2010: VOC devkit 2012 in Octave 7.3, input 413636091fac
