format: 1
title: COCO ignores an area above 1e10
rules: [Z1, Z3, H9]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 100020, 100000], area: 10000000001}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
derivation: |
  The huge object is outside every one of COCO's ranges, so AP is 1 and APl undefined. Without an upper limit
  AP would be 51/101.
  VOC has no ranges.
  The envelope is 1 up to recall 1/2, and 0 beyond. All-point: 1/2. 11-point: 6/11.
  Without any limit the huge object is also a missed large one, so APl is 0. If large still ends at 1e10, APl
  stays undefined.
expect:
  coco: {AP: 1, APl: undefined}
  voc2007: {AP: 6/11}
  voc2010: {AP: 1/2}
  coco max_area=none: {AP: 51/101, APl: 0}
  coco max_area=none-for-all: {AP: 51/101, APl: undefined}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 0863944f80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 0863944f80fa
