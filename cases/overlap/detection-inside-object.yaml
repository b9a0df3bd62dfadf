format: 1
title: A detection inside an object is measured against the union
rules: [O1]
objects:
  - {box: [100, 100, 200, 200]}
detections:
  - {box: [120, 120, 180, 180], score: 0.9}
derivation: |
  The overlap is 3600/10000 = 9/25, or 3721/10201 with inclusive pixels, so AP is 0.
  Over the detection's area or the smaller one it would be 1, and the Dice coefficient is 9/17: all hits at
  0.5.
expect:
  coco: {AP: 0}
  voc2007: {AP: 0}
  voc2010: {AP: 0}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input c7f8333480fa
  voc2010: VOC devkit 2012 in Octave 7.3, input c7f8333480fa
