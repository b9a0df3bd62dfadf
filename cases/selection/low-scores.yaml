format: 1
title: There is no score floor
rules: [S1]
objects:
  - {box: [0, 0, 10, 10], repeat: 8, step: {x: 20}}
detections:
  - {box: [0, 0, 10, 10], score: 0.45}
  - {box: [20, 0, 30, 10], score: 0.275}
  - {box: [40, 0, 50, 10], score: 0.225}
  - {box: [60, 0, 70, 10], score: 0.075}
  - {box: [80, 0, 90, 10], score: 0.03}
  - {box: [100, 0, 110, 10], score: 0.005}
  - {box: [120, 0, 130, 10], score: 0.0005}
  - {box: [140, 0, 150, 10], score: 0.000001}
derivation: |
  All eight detections are hits, so AP is 1.
  Each usual floor (0.5, 0.3, 0.25, 0.1, 0.05, 0.01, 0.001, 0.0001) loses another number of them, and about
  1/8 of AP for each.
expect:
  coco: {AP: 1}
  voc2007: {AP: 1}
  voc2010: {AP: 1}
  voc2010 score_floor=0.05: {AP: 1/2}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 3b730a6c80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 3b730a6c80fa
