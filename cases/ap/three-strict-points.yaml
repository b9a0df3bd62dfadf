format: 1
title: The 11-point grid is strict at 0.3, 0.6 and 0.7
rules: [P5]
task: ap
ranking: {outcomes: TTT FFF TTT FFFFF T, objects: 10}
derivation: |
  The envelope steps down just after recall 0.3, 0.6 and 0.7, so each strict point reads the next step.
  The envelope is 1 up to recall 3/10, 2/3 up to recall 3/5, 7/15 up to recall 7/10, and 0 beyond. All-point:
  (3 + 3 * 2/3 + 7/15) / 10 = 41/75. 11-point: (3 + 3 * 2/3 + 7/15) / 11 = 82/165. 101-point:
  (31 + 30 * 2/3 + 9 * 7/15) / 101 = 276/505.
  The exact 11-point grid gives (4 + 3 * 2/3 + 7/15) / 11 = 97/165. With 0.3 alone strict it is (3 + 4 * 2/3 +
  7/15) / 11 = 92/165.
expect:
  coco: {AP: 276/505}
  voc2007: {AP: 82/165}
  voc2010: {AP: 41/75}
  voc2007 strict_recall_points=none: {AP: 97/165}
  voc2007 strict_recall_points=0.3: {AP: 92/165}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input ef7b7a6780fa
  voc2010: VOC devkit 2012 in Octave 7.3, input ef7b7a6780fa
