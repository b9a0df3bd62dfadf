format: 1
title: A box's position is its corner, not its centre
rules: [B1]
objects:
  - {box: [100, 100, 200, 110]}
detections:
  - {box: [148, 100, 200, 110], score: 0.9}
derivation: |
  The detection covers 52/100 of the object, or 53/101 with inclusive pixels. It is a hit at 0.5 alone, so
  AP50 is 1 and COCO's AP is 1/10.
  With x read as the centre, they span 50 to 150 and 122 to 174, overlap by 28/124, and give 0.
expect:
  coco: {AP: 1/10, AP50: 1}
  voc2007: {AP: 1}
  voc2010: {AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 3d23a44380fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 3d23a44380fa
