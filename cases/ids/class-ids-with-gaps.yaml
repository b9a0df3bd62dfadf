format: 1
title: Class ids may be large, and have gaps
rules: [S3, A1]
objects:
  - {box: [0, 0, 10, 10], class: 3}
  - {box: [20, 0, 30, 10], class: 259}
  - {box: [40, 0, 50, 10], class: 70000}
detections:
  - {box: [0, 0, 10, 10], score: 0.9, class: 3}
  - {box: [0, 0, 10, 10], score: 0.8, class: 259}
  - {box: [20, 0, 30, 10], score: 0.7, class: 259}
  - {box: [20, 0, 30, 10], score: 0.6, class: 70000}
  - {box: [0, 0, 10, 10], score: 0.5, class: 70000}
  - {box: [40, 0, 50, 10], score: 0.4, class: 70000}
derivation: |
  The three classes have 0, 1 and 2 misses before their hit, so APs of 1, 1/2 and 1/3. The mean is 11/18.
  Averaging over every id up to the largest gives nearly 0. In 8 bits, 259 is 3.
expect:
  coco: {AP: 11/18, per_class: {3: 1, 259: 1/2, 70000: 1/3}}
  voc2007: {AP: 11/18, per_class: {3: 1, 259: 1/2, 70000: 1/3}}
  voc2010: {AP: 11/18, per_class: {3: 1, 259: 1/2, 70000: 1/3}}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 53dcb828aff5
  voc2010: VOC devkit 2012 in Octave 7.3, input 53dcb828aff5
