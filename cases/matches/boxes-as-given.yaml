format: 1
title: Matching neither rounds nor clips
rules: [B5]
task: matching
objects:
  - {box: [10, 0, 21, 10]}
  - {box: [10, 20, 21, 30]}
  - {box: [0, 40, 40, 50]}
detections:
  - {box: [5.875, 0, 17.875, 10], score: 0.9}
  - {box: [4.625, 20, 17.625, 30], score: 0.8}
  - {box: [-60, 40, 40, 50], score: 0.7}
derivation: |
  The overlaps are 63/121, 61/131 and 2/5, or 71/129, 69/139 and 41/101 with inclusive pixels. Only the first
  reaches 1/2.
  Cutting to whole numbers loses the first, rounding gains the second, and clipping gains the third.
expect:
  coco: {matched: [true, false, false]}
  voc2007: {matched: [true, false, false]}
  voc2010: {matched: [true, false, false]}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 8ff55fa680fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 8ff55fa680fa
