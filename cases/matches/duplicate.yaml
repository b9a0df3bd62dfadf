format: 1
title: The higher score takes the object, and the better fit is false
rules: [M4, R1]
task: matching
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [0, 0, 9, 10], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.8}
derivation: |
  The first detection overlaps by 9/10 and chooses first. The second finds the object taken. Matching by
  overlap would swap the flags.
expect:
  coco: {matched: [true, false]}
  voc2007: {matched: [true, false]}
  voc2010: {matched: [true, false]}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 333cda6a80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 333cda6a80fa
