format: 1
title: Matching measures by IoU, whichever box is inside
rules: [O1]
task: matching
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [0, 20, 30, 30]}
  - {box: [0, 40, 100, 50]}
detections:
  - {box: [0, 0, 30, 10], score: 0.9}
  - {box: [0, 20, 10, 30], score: 0.8}
  - {box: [16, 40, 116, 50], score: 0.7}
derivation: |
  The first two pairs overlap by 1/3, or 11/31 with inclusive pixels, and the last by 84/116. Only that one
  matches.
  Dividing by one box's area matches one of the first two, and dividing by the sum of both loses the last.
expect:
  coco: {matched: [false, false, true]}
  voc2007: {matched: [false, false, true]}
  voc2010: {matched: [false, false, true]}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 137c07be80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 137c07be80fa
