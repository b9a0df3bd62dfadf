format: 1
title: One ranking has five different APs
rules: [P4, P3]
task: ap
ranking: {outcomes: TFTTFTFF, objects: 4}
derivation: |
  The hits are at ranks 1, 3, 4 and 6, with precision 1, 2/3, 3/4 and 2/3. Their mean is 37/48 = 0.771,
  the figure often quoted for this list. It is the non-interpolated AP, which no protocol uses.
  The envelope is 1 up to recall 1/4, 3/4 up to recall 3/4, and 2/3 up to recall 1.
  All-point: (1 + 2 * 3/4 + 2/3) / 4 = 19/24. 40-point: (10 + 20 * 3/4 + 10 * 2/3) / 40 = 19/24.
  11-point: (3 + 5 * 3/4 + 3 * 2/3) / 11 = 35/44. 101-point: (26 + 50 * 3/4 + 25 * 2/3) / 101 = 481/606.
expect:
  coco: {AP: 481/606}
  voc2007: {AP: 35/44}
  voc2010: {AP: 19/24}
  coco integration=40-point: {AP: 19/24}
  coco integration=non-interpolated: {AP: 37/48}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input d19ab1ca80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input d19ab1ca80fa
