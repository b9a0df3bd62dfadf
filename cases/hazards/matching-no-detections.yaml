format: 1
title: Matching no detections gives no flags
rules: [H2]
task: matching
objects:
  - {box: [0, 0, 10, 10]}
derivation: |
  There is one flag a detection, so there are none. Taking the maximum of an empty array raises instead.
expect:
  coco: {matched: []}
  voc2007: {matched: []}
  voc2010: {matched: []}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 84eb52a180fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 84eb52a180fa
