format: 1
title: Classes may be listed in any order
rules: [S3, A1]
classes: {ant: 9, cat: 2, bee: 5}
objects:
  - {box: [40, 0, 50, 10], class: bee}
  - {box: [0, 0, 10, 10], class: cat}
  - {box: [20, 0, 30, 10], class: ant}
detections:
  - {box: [200, 0, 210, 10], score: 0.9, class: ant}
  - {box: [0, 0, 10, 10], score: 0.4, class: cat}
  - {box: [40, 0, 50, 10], score: 0.5, class: bee}
  - {box: [220, 0, 230, 10], score: 0.8, class: ant}
  - {box: [240, 0, 250, 10], score: 0.7, class: bee}
  - {box: [20, 0, 30, 10], score: 0.6, class: ant}
derivation: |
  The cat has no miss before its hit, the bee one, and the ant two: APs of 1, 1/2 and 1/3, with a mean of
  11/18.
  Numbering classes by position in one document and by id in the other gives each the wrong figure.
expect:
  coco: {AP: 11/18, per_class: {cat: 1, bee: 1/2, ant: 1/3}}
  voc2007: {AP: 11/18, per_class: {cat: 1, bee: 1/2, ant: 1/3}}
  voc2010: {AP: 11/18, per_class: {cat: 1, bee: 1/2, ant: 1/3}}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 5768a11d35bd
  voc2010: VOC devkit 2012 in Octave 7.3, input 5768a11d35bd
