format: 1
title: Recall that is never reached earns nothing
rules: [P6]
objects:
  - {box: [0, 0, 10, 10], repeat: 10, step: {x: 20}}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
derivation: |
  One of ten objects is found.
  The envelope is 1 up to recall 1/10, and 0 beyond. All-point: 1/10. 11-point: 2/11. 101-point: 11/101.
  A line from that point down to recall 1 would give about 0.55, and dividing by the hits would give 1.
expect:
  coco: {AP: 11/101}
  voc2007: {AP: 2/11}
  voc2010: {AP: 1/10}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 32256b3880fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 32256b3880fa
