format: 1
title: Misses after the last hit cost nothing
rules: [P3]
task: ap
ranking: {outcomes: TFFF, objects: 1}
derivation: |
  Recall 1 is first reached at precision 1, so AP is 1. Reading the last rank at that recall would give 1/4.
expect:
  coco: {AP: 1}
  voc2007: {AP: 1}
  voc2010: {AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input de1fbb9880fa
  voc2010: VOC devkit 2012 in Octave 7.3, input de1fbb9880fa
