format: 1
title: An area of exactly 1e10 still counts
rules: [Z1]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 100020, 100000]}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
derivation: |
  The huge object is inside COCO's ranges, so one of two objects is found.
  The envelope is 1 up to recall 1/2, and 0 beyond. All-point: 1/2. 11-point: 6/11. 101-point: 51/101.
  Excluding the upper limit would give 1.
  The large range is then empty.
expect:
  coco: {AP: 51/101, APl: 0}
  voc2007: {AP: 6/11}
  voc2010: {AP: 1/2}
  coco max_area=excluded: {AP: 1, APl: undefined}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 49cb77ad80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 49cb77ad80fa
