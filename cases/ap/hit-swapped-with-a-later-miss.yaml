format: 1
title: Moving a hit down the ranking never raises AP
rules: [P3, P4]
task: ap
ranking: {outcomes: TFTFTTFF, objects: 4}
derivation: |
  This is the textbook ranking with ranks 4 and 5 swapped. Precision at the hits is 1, 2/3, 3/5 and 2/3, with
  a mean of 11/15, down from 37/48.
  The envelope is 1 up to recall 1/4, and 2/3 up to recall 1. All-point: (1 + 3 * 2/3) / 4 = 3/4. 11-point:
  (3 + 8 * 2/3) / 11 = 25/33. 101-point: (26 + 75 * 2/3) / 101 = 76/101.
  Each is below the textbook's 19/24, 35/44 and 481/606.
expect:
  coco: {AP: 76/101}
  voc2007: {AP: 25/33}
  voc2010: {AP: 3/4}
  coco integration=non-interpolated: {AP: 11/15}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 23e676cd80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 23e676cd80fa
