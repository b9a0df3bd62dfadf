format: 1
title: A long tie keeps its order
rules: [R2]
objects:
  - {box: [0, 0, 10, 10], repeat: 16, step: {x: 20}}
detections:
  - {box: [0, 20, 10, 30], score: 0.5, repeat: 8, step: {x: 20}}
  - {box: [0, 0, 10, 10], score: 0.5, repeat: 16, step: {x: 20}}
  - {box: [0, 40, 10, 50], score: 0.5, repeat: 16, step: {x: 20}}
derivation: |
  All 40 scores are equal, so the ranks are as listed: 8 misses, 16 hits, 16 misses.
  The envelope is 2/3 at every recall, so AP is 2/3.
  An unstable sort, which is stable only on short lists, mixes the three runs. One point for the whole tie
  gives 2/5.
expect:
  coco: {AP: 2/3}
  voc2007: {AP: 2/3}
  voc2010: {AP: 2/3}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input f914dbd780fa
  voc2010: VOC devkit 2012 in Octave 7.3, input f914dbd780fa
