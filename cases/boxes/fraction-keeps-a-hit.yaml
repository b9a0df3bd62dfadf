format: 1
title: Corners are not cut to whole numbers
rules: [B5]
objects:
  - {box: [10, 0, 21, 10]}
detections:
  - {box: [5.875, 0, 17.875, 10], score: 0.9}
derivation: |
  Along x the boxes share 7.875 of 15.125, which is 63/121 = 0.52; with inclusive pixels 71/129. That is a hit
  at 0.5 alone: AP50 is 1 and COCO's AP 1/10.
  Cut to 5 and 17, the detection overlaps by 7/16, or 8/17, and gives 0.
expect:
  coco: {AP: 1/10, AP50: 1}
  voc2007: {AP: 1}
  voc2010: {AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 063dfc3580fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 063dfc3580fa
