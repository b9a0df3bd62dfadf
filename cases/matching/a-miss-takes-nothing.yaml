format: 1
title: A detection below the threshold leaves the object free
rules: [M2, M4]
objects:
  - {box: [0, 0, 100, 10]}
detections:
  - {box: [0, 0, 32, 10], score: 0.9}
  - {box: [0, 0, 100, 10], score: 0.8}
derivation: |
  The first detection overlaps by only 0.32, so the second takes the object: FP, TP, and AP is 1/2.
  Marking the object as taken before the threshold is tested would give 0.
  The miss is no duplicate, so it stays a false positive where duplicates are ignored.
expect:
  coco: {outcomes: [FP, TP], AP: 1/2}
  voc2007: {outcomes: [FP, TP], AP: 1/2}
  voc2010: {outcomes: [FP, TP], AP: 1/2}
  coco duplicates=ignored: {outcomes: [FP, TP]}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 487fc99680fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 487fc99680fa
