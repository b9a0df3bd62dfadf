format: 1
title: Width and height are not interchangeable
rules: [B1, O1]
objects:
  - {box: [30, 5, 40, 95]}
detections:
  - {box: [30, 5, 40, 70], score: 0.9}
derivation: |
  The detection covers 65 of the object's 90 rows: 13/18 = 0.72, or 66/91 with inclusive pixels. It is a hit
  at the five thresholds up to 0.7, so AP50 is 1 and COCO's AP is 1/2.
  Swapping x and y on one side only gives 0.
expect:
  coco: {AP: 1/2, AP50: 1}
  voc2007: {AP: 1}
  voc2010: {AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 7e27093a80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 7e27093a80fa
