format: 1
title: Without objects every detection is false
rules: [M1, S4]
task: matching
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [20, 0, 30, 10], score: 0.8}
derivation: |
  There is nothing to take. Looking for the best of no overlaps raises instead.
expect:
  coco: {matched: [false, false]}
  voc2007: {matched: [false, false]}
  voc2010: {matched: [false, false]}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 983998db80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 983998db80fa
