format: 1
title: Tied detections choose in the order of the curve
rules: [R2, M4, R1]
objects:
  - {box: [0, 0, 100, 10]}
detections:
  - {box: [0, 0, 72, 10], score: 0.5}
  - {box: [0, 0, 100, 10], score: 0.5}
derivation: |
  The first listed chooses first. The ranks are TP, FP at five thresholds and FP, TP at the other five, so
  COCO's AP is (5 + 5/2) / 10 = 3/4 and AP50 is 1.
  If the second chose first but stayed second on the curve, both would be 1/2.
  That is match_order=ties-reversed. The second also has the better overlap, so it wins the object if overlaps
  set the order, whether detections, pairs or objects choose.
expect:
  coco: {outcomes: [TP, FP], AP: 3/4, AP50: 1}
  voc2007: {outcomes: [TP, FP], AP: 1}
  voc2010: {outcomes: [TP, FP], AP: 1}
  coco match_order=ties-reversed: {outcomes: [FP, TP], AP: 1/2, AP50: 1/2}
  coco match_order=overlap: {AP: 1/2}
  coco match_order=pairs: {AP: 1/2}
  coco match_order=objects: {AP: 1/2}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input e959129080fa
  voc2010: VOC devkit 2012 in Octave 7.3, input e959129080fa
