format: 1
title: An earlier, higher precision raises nothing
rules: [P3]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 30, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [200, 0, 210, 10], score: 0.8}
  - {box: [220, 0, 230, 10], score: 0.7}
  - {box: [240, 0, 250, 10], score: 0.6}
  - {box: [20, 0, 30, 10], score: 0.5}
derivation: |
  Precision at the hits is 1 and 2/5.
  The envelope is 1 up to recall 1/2, and 2/5 up to recall 1. All-point: (1 + 2/5) / 2 = 7/10. 11-point:
  (6 + 5 * 2/5) / 11 = 8/11. 101-point: (51 + 50 * 2/5) / 101 = 71/101.
  A running maximum from the left would give 1.
expect:
  coco: {AP: 71/101}
  voc2007: {AP: 8/11}
  voc2010: {AP: 7/10}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input d29abe4e80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input d29abe4e80fa
