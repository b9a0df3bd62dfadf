format: 1
title: A curve without a hit has AP 0
rules: [P6, A3]
task: ap
ranking: {outcomes: FF, objects: 1}
derivation: |
  Precision is 0 throughout, so AP is 0. A starting point of precision 1 would give 1/101 or 1/11.
expect:
  coco: {AP: 0}
  voc2007: {AP: 0}
  voc2010: {AP: 0}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 7372049180fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 7372049180fa
