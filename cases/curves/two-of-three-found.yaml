format: 1
title: Recall between two grid points reaches only the lower
rules: [P4, P6]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 30, 10]}
  - {box: [40, 0, 50, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [200, 0, 210, 10], score: 0.8}
  - {box: [20, 0, 30, 10], score: 0.7}
derivation: |
  Precision is 1 at recall 1/3, and 2/3 at recall 2/3.
  The envelope is 1 up to recall 1/3, 2/3 up to recall 2/3, and 0 beyond. All-point: (1 + 2/3) / 3 = 5/9.
  11-point: (4 + 3 * 2/3) / 11 = 6/11. 101-point: (34 + 33 * 2/3) / 101 = 56/101.
  40-point: (13 + 13 * 2/3) / 40 = 13/24. Rounding recall to the nearest grid point would count 0.67 and 0.7
  as reached.
  The raw curve has the points (1/3, 1), (1/3, 1/2) and (2/3, 2/3). Its one trapezoid is 1/3 * (1/2 + 2/3) / 2
  = 7/36, and a start from precision 1 at recall 0 adds 1/3.
  The mean over only the 67 points that are reached is 56/67.
  With no curve: TP / (TP + FP + FN) is 2/4, the last precision is 2/3, and that times recall is 4/9.
  With the missed object as a last hit, the ranks are TP, FP, TP, TP. All-point: (1 + 2 * 3/4) / 3 = 5/6.
expect:
  coco: {AP: 56/101}
  voc2007: {AP: 6/11}
  voc2010: {AP: 5/9}
  coco integration=40-point: {AP: 13/24}
  coco integration=all-point: {AP: 5/9}
  coco integration=11-point: {AP: 6/11}
  coco integration=raw-trapezoid: {AP: 7/36}
  coco integration=raw-trapezoid-from-one: {AP: 19/36}
  coco curve_end=left-out: {AP: 56/67}
  coco integration=threat-score: {AP: 1/2}
  coco integration=precision: {AP: 2/3}
  coco integration=precision-times-recall: {AP: 4/9}
  voc2010 curve_end=missed-as-hits: {AP: 5/6}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 1366516780fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 1366516780fa
