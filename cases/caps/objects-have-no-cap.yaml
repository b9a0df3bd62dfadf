format: 1
title: An image may have more objects than the cap
rules: [S2]
objects:
  - {box: [0, 0, 10, 10], repeat: 60, step: {x: 10}}
  - {box: [0, 20, 10, 30], repeat: 60, step: {x: 10}}
detections:
  - {box: [0, 0, 10, 10], score: 0.9, repeat: 60, step: {x: 10, score: -0.005}}
  - {box: [0, 20, 10, 30], score: 0.5, repeat: 60, step: {x: 10, score: -0.005}}
derivation: |
  All 120 objects are detected exactly, so VOC gives 1. COCO scores the best 100.
  The envelope is 1 up to recall 5/6, and 0 beyond. 101-point: 84/101.
  Capping the objects too would give 1.
expect:
  coco: {AP: 84/101, AR1: 1/120, AR10: 1/12, AR100: 5/6}
  voc2007: {AP: 1}
  voc2010: {AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input a683c62780fa
  voc2010: VOC devkit 2012 in Octave 7.3, input a683c62780fa
