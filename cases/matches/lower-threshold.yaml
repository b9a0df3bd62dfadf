format: 1
title: A threshold may be below 0.5
rules: [M2]
task: matching
iou_threshold: 0.25
objects:
  - {box: [0, 0, 4, 4]}
detections:
  - {box: [1, 1, 5, 5], score: 0.9}
derivation: |
  The overlap of 9/23, or 8/17 with inclusive pixels, reaches 0.25. A built-in 0.5 would miss it.
expect:
  coco: {matched: [true]}
  voc2007: {matched: [true]}
  voc2010: {matched: [true]}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 4238109d80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 4238109d80fa
