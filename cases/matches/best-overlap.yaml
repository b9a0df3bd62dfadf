format: 1
title: A detection takes the object that it overlaps most
rules: [M3]
task: matching
objects:
  - {box: [24, 0, 124, 10]}
  - {box: [40, 0, 140, 10]}
  - {box: [56, 0, 156, 10]}
detections:
  - {box: [40, 0, 140, 10], score: 0.9}
  - {box: [0, 0, 100, 10], score: 0.8}
  - {box: [80, 0, 180, 10], score: 0.7}
derivation: |
  The first detection equals the middle object, and overlaps its neighbours by 84/116. The others each reach
  only one neighbour, by 76/124, so all three match.
  Taking the first or the last object over the threshold leaves one of them nothing.
expect:
  coco: {matched: [true, true, true]}
  voc2007: {matched: [true, true, true]}
  voc2010: {matched: [true, true, true]}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 7f814b3180fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 7f814b3180fa
