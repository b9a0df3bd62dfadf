format: 1
title: Detections choose by score, and the flags come back as listed
rules: [R1]
task: matching
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.5}
  - {box: [0, 0, 9, 10], score: 0.9}
  - {box: [200, 0, 210, 10], score: 0.7}
derivation: |
  The second detection has the best score and takes the object. Flags in rank order, or choosing as listed,
  would mark the first.
expect:
  coco: {matched: [false, true, false]}
  voc2007: {matched: [false, true, false]}
  voc2010: {matched: [false, true, false]}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 772783f480fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 772783f480fa
