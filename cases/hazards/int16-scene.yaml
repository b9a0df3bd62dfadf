format: 1
title: A scene in int16 arrays scores as it does in doubles
rules: [H4]
dtype: int16
objects:
  - {box: [0, 0, 300, 300]}
detections:
  - {box: [0, 0, 300, 216], score: 0.9}
derivation: |
  The overlap is 0.72, or 217/301 with inclusive pixels: AP50 is 1 and COCO's AP 1/2. In int16 the
  intersection of 64800 wraps to -736, and AP is 0.
expect:
  coco: {AP: 1/2, AP50: 1}
  voc2007: {AP: 1}
  voc2010: {AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 8b07df2b80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 8b07df2b80fa
