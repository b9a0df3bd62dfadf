format: 1
title: An object marked `ignore` is still to be found
rules: [C5]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 30, 10], ignore: true}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
derivation: |
  The key has no effect, so one of two objects is found.
  The envelope is 1 up to recall 1/2, and 0 beyond. All-point: 1/2. 11-point: 6/11. 101-point: 51/101.
  Honouring it would give 1, in the small range too.
expect:
  coco: {AP: 51/101}
  voc2007: {AP: 6/11}
  voc2010: {AP: 1/2}
  coco ignore_field=honoured: {AP: 1, APs: 1}
  voc2010 ignore_field=honoured: {AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input e8ad8c1680fa
  voc2010: VOC devkit 2012 in Octave 7.3, input e8ad8c1680fa
