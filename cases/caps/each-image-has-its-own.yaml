format: 1
title: The images of a class do not share the cap
rules: [S2]
objects:
  - {box: [0, 0, 10, 10], image: 2}
detections:
  - {box: [200, 0, 210, 10], score: 0.9, repeat: 100, step: {y: 1, score: -0.005}}
  - {box: [0, 0, 10, 10], score: 0.3, image: 2}
derivation: |
  The hit is the class's 101st detection but the first of its image. Its precision is 1/101, and so is AP.
  A cap of 100 for the class would give 0.
expect:
  coco: {AP: 1/101, AR1: 1}
  voc2007: {AP: 1/101}
  voc2010: {AP: 1/101}
  coco cap_scope=class: {AP: 0}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 6d611e939cd5
  voc2010: VOC devkit 2012 in Octave 7.3, input 6d611e939cd5
