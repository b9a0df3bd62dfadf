format: 1
title: Scores compare as doubles in matching
rules: [R1]
task: matching
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.5}
  - {box: [0, 0, 10, 10], score: 0.500000001}
derivation: |
  The second score is higher by 1e-9, so it chooses first. In float32 they tie, and the flags swap.
expect:
  coco: {matched: [false, true]}
  voc2007: {matched: [false, true]}
  voc2010: {matched: [false, true]}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 1764630680fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 1764630680fa
