format: 1
title: The best overlap wins, not the first over the threshold
rules: [M3]
objects:
  - {box: [24, 0, 124, 10]}
  - {box: [40, 0, 140, 10]}
detections:
  - {box: [40, 0, 140, 10], score: 0.9}
  - {box: [0, 0, 100, 10], score: 0.8}
derivation: |
  The first detection overlaps the objects by 84/116 and 1, and takes the second. The other reaches only the
  first object, by 76/124 = 0.61. So both are hits at three thresholds, and one is at seven: AP is (3 + 7 *
  51/101) / 10 = 66/101, and AP50 is 1.
  Taking the first object over the threshold leaves the second detection nothing, and AP50 about 1/2.
  That is TP, FP, or 51/101. The first object is also the least overlap, and the first that is free. If
  objects choose in turn, the first takes the first detection, at 0.72 against 0.61, and the other reaches no
  second one.
expect:
  coco: {outcomes: [TP, TP], AP: 66/101, AP50: 1}
  voc2007: {outcomes: [TP, TP], AP: 1}
  voc2010: {outcomes: [TP, TP], AP: 1}
  coco object_choice=first: {outcomes: [TP, FP], AP50: 51/101}
  coco object_choice=worst: {AP50: 51/101}
  coco match_order=objects-by-score: {AP50: 51/101}
  coco match_order=objects: {AP50: 51/101}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 4d117f8680fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 4d117f8680fa
