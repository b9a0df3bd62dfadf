format: 1
title: The textbook ranking, as boxes
rules: [P4, P3, P2]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 30, 10]}
  - {box: [40, 0, 50, 10]}
  - {box: [60, 0, 70, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.95}
  - {box: [200, 0, 210, 10], score: 0.9}
  - {box: [20, 0, 30, 10], score: 0.85}
  - {box: [40, 0, 50, 10], score: 0.7}
  - {box: [220, 0, 230, 10], score: 0.6}
  - {box: [60, 0, 70, 10], score: 0.5}
  - {box: [240, 0, 250, 10], score: 0.35}
  - {box: [260, 0, 270, 10], score: 0.2}
derivation: |
  The hits are at ranks 1, 3, 4 and 6, with precision 1, 2/3, 3/4 and 2/3.
  The envelope is 1 up to recall 1/4, 3/4 up to recall 3/4, and 2/3 up to recall 1. All-point:
  (1 + 2 * 3/4 + 2/3) / 4 = 19/24. 11-point: (3 + 5 * 3/4 + 3 * 2/3) / 11 = 35/44. 101-point:
  (26 + 50 * 3/4 + 25 * 2/3) / 101 = 481/606.
  Without the envelope, the mean precision at the hits is 37/48 = 0.771.
expect:
  coco: {outcomes: [TP, FP, TP, TP, FP, TP, FP, FP], AP: 481/606}
  voc2007: {outcomes: [TP, FP, TP, TP, FP, TP, FP, FP], AP: 35/44}
  voc2010: {outcomes: [TP, FP, TP, TP, FP, TP, FP, FP], AP: 19/24}
  coco integration=non-interpolated: {AP: 37/48}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input e627b34c80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input e627b34c80fa
