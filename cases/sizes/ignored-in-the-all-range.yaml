format: 1
title: Boxes above the largest area are ignored in AP itself
rules: [Z3, Z4, Z1, H9]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 200020, 100000]}
detections:
  - {box: [20, 0, 200020, 100000], score: 0.9}
  - {box: [20, 0, 200020, 100000], score: 0.8}
  - {box: [0, 0, 10, 10], score: 0.7}
derivation: |
  The huge boxes have area 2e10. Under COCO the first detection takes the ignored object. The second takes
  nothing and is outside the range, so it is ignored too. AP is 1; counting it as false would give 1/2.
  Under VOC the ranks are TP, FP, TP.
  The envelope is 1 up to recall 1/2, and 2/3 up to recall 1. All-point: (1 + 2/3) / 2 = 5/6. 11-point:
  (6 + 5 * 2/3) / 11 = 28/33.
  The second detection has none of the three sizes, so counted-in-sizes still ignores it.
expect:
  coco: {outcomes: [ignored, ignored, TP], AP: 1}
  voc2007: {AP: 28/33}
  voc2010: {AP: 5/6}
  coco detections_outside=counted: {AP: 1/2, APs: 1/2}
  coco detections_outside=counted-in-sizes: {AP: 1, APs: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 650afea480fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 650afea480fa
