format: 1
title: Of tied detections the first listed chooses first
rules: [R2]
task: matching
objects:
  - {box: [0, 0, 100, 10]}
detections:
  - {box: [0, 0, 72, 10], score: 0.5}
  - {box: [0, 0, 100, 10], score: 0.5}
derivation: |
  The first listed takes the object, by 0.72. A reversed sort, or a tie settled by overlap, would swap the
  flags.
expect:
  coco: {matched: [true, false]}
  voc2007: {matched: [true, false]}
  voc2010: {matched: [true, false]}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input e959129080fa
  voc2010: VOC devkit 2012 in Octave 7.3, input e959129080fa
