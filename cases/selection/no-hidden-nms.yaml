format: 1
title: Overlapping detections are all scored
rules: [S1]
objects:
  - {box: [0, 0, 100, 10]}
  - {box: [6, 0, 106, 10]}
  - {box: [0, 20, 100, 30]}
  - {box: [22, 20, 122, 30]}
  - {box: [0, 40, 100, 50]}
  - {box: [30, 40, 130, 50]}
  - {box: [0, 60, 100, 70]}
  - {box: [36, 60, 136, 70]}
detections:
  - {box: [0, 0, 100, 10], score: 0.9}
  - {box: [6, 0, 106, 10], score: 0.85}
  - {box: [0, 20, 100, 30], score: 0.8}
  - {box: [22, 20, 122, 30], score: 0.75}
  - {box: [0, 40, 100, 50], score: 0.7}
  - {box: [30, 40, 130, 50], score: 0.65}
  - {box: [0, 60, 100, 70], score: 0.6}
  - {box: [36, 60, 136, 70], score: 0.55}
derivation: |
  Each detection equals one object, so AP is 1. They come in pairs that overlap by 0.89, 0.64, 0.54 and 0.47.
  NMS at 0.7, 0.6, 0.5 or 0.45 would drop one, two, three or four hits of the eight.
expect:
  coco: {AP: 1}
  voc2007: {AP: 1}
  voc2010: {AP: 1}
  voc2010 nms=0.5: {AP: 5/8}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input ee2734c780fa
  voc2010: VOC devkit 2012 in Octave 7.3, input ee2734c780fa
