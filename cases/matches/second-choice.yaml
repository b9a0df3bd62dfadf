format: 1
title: Only COCO offers a second choice
rules: [M5]
task: matching
objects:
  - {box: [0, 0, 100, 10]}
  - {box: [20, 0, 120, 10]}
detections:
  - {box: [0, 0, 100, 10], score: 0.9}
  - {box: [7, 0, 107, 10], score: 0.8}
derivation: |
  The second detection overlaps the taken object by 93/107 and the free one by 87/113. COCO gives it the free
  one. Under VOC it is false.
expect:
  coco: {matched: [true, true]}
  voc2007: {matched: [true, false]}
  voc2010: {matched: [true, false]}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input ea576a5980fa
  voc2010: VOC devkit 2012 in Octave 7.3, input ea576a5980fa
