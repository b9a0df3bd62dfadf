format: 1
title: The last images count as much as the first
rules: [S4, P2]
objects:
  - {box: [0, 0, 10, 10], repeat: 35, step: {image: 1}}
detections:
  - {box: [0, 0, 10, 10], score: 0.9, image: 33, repeat: 3, step: {image: 1, score: -0.1}}
derivation: |
  Only the last three of 35 images have a hit.
  The envelope is 1 up to recall 3/35, and 0 beyond. All-point: 3/35. 11-point: 1/11. 101-point: 9/101.
  Losing the partial batch after 16 or 32 images would give 0.
expect:
  coco: {AP: 9/101}
  voc2007: {AP: 1/11}
  voc2010: {AP: 3/35}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 786d8a5a57e1
  voc2010: VOC devkit 2012 in Octave 7.3, input 786d8a5a57e1
