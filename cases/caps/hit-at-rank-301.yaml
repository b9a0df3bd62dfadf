format: 1
title: VOC has no cap at all
rules: [S2]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [200, 0, 210, 10], score: 0.9, repeat: 300, step: {y: 1, score: -0.002}}
  - {box: [0, 0, 10, 10], score: 0.25}
derivation: |
  Under VOC the hit has precision 1/301, and so AP is 1/301. A cap of 300 would give 0, as COCO's cap of 100
  does.
expect:
  coco: {AP: 0}
  voc2007: {AP: 1/301}
  voc2010: {AP: 1/301}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input de7cd95b80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input de7cd95b80fa
