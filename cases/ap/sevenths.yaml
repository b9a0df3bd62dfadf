format: 1
title: Each grid reads its own points
rules: [P4]
task: ap
ranking: {outcomes: TFTFFT, objects: 7}
derivation: |
  Precision at the hits is 1, 2/3 and 1/2, and no recall lies on a grid point.
  The envelope is 1 up to recall 1/7, 2/3 up to recall 2/7, 1/2 up to recall 3/7, and 0 beyond. All-point:
  (1 + 2/3 + 1/2) / 7 = 13/42. 11-point: (2 + 2/3 + 2 * 1/2) / 11 = 1/3. 101-point:
  (15 + 14 * 2/3 + 14 * 1/2) / 101 = 94/303.
  40-point: (5 + 6 * 2/3 + 6 * 1/2) / 40 = 3/10. 101-trapezoid: the 101 readings, less half of the first, over
  100: (15 + 14 * 2/3 + 14 * 1/2 - 1/2) / 100 = 37/120.
expect:
  coco: {AP: 94/303}
  voc2007: {AP: 1/3}
  voc2010: {AP: 13/42}
  coco integration=40-point: {AP: 3/10}
  coco integration=101-trapezoid: {AP: 37/120}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input ce92f56e80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input ce92f56e80fa
