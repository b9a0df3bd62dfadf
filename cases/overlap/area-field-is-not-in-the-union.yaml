format: 1
title: The area field has no part in an overlap
rules: [Z2, O1]
objects:
  - {box: [0, 0, 100, 10], area: 400}
detections:
  - {box: [0, 0, 42, 10], score: 0.9}
derivation: |
  The boxes overlap by 42/100, or 43/101 with inclusive pixels, so AP is 0.
  With the field in the union the overlap would be 420 / (400 + 420 - 420), above 1, and AP would be 1.
expect:
  coco: {AP: 0}
  voc2007: {AP: 0}
  voc2010: {AP: 0}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 5346d3b380fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 5346d3b380fa
