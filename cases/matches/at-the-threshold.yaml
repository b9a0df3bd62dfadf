format: 1
title: An overlap at the threshold matches, and one below does not
rules: [M2, B4]
task: matching
objects:
  - {box: [0, 0, 100, 10]}
  - {box: [0, 20, 99, 30]}
  - {box: [0, 40, 100, 50]}
detections:
  - {box: [0, 0, 50, 10], score: 0.9}
  - {box: [0, 20, 49, 30], score: 0.8}
  - {box: [0, 40, 48, 50], score: 0.7}
derivation: |
  On continuous coordinates the overlaps are 1/2, 49/99 and 48/100. With inclusive pixels they are 51/101, 1/2
  and 49/101.
  A strict comparison loses the one that is exactly 1/2.
expect:
  coco: {matched: [true, false, false]}
  voc2007: {matched: [true, true, false]}
  voc2010: {matched: [true, true, false]}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 48b0914980fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 48b0914980fa
