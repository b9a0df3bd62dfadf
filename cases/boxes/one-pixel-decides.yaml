format: 1
title: Inclusive pixels turn a miss into a hit
rules: [B4]
objects:
  - {box: [0, 0, 5, 5]}
detections:
  - {box: [0, 0, 4, 3], score: 0.9}
derivation: |
  On continuous coordinates the overlap is 4 * 3 / (5 * 5) = 12/25, a miss: COCO gives 0. With inclusive
  pixels it is 5 * 4 / (6 * 6) = 5/9, a hit: VOC gives 1.
  An evaluator with the other convention gives the other answer.
  With the image of 640 x 640 stretched tenfold, the pixel weighs less: 41 * 31 / (51 * 51) = 0.49 is a miss.
expect:
  coco: {outcomes: [FP], AP: 0}
  voc2007: {outcomes: [TP], AP: 1}
  voc2010: {outcomes: [TP], AP: 1}
  coco pixel_offset=1: {AP50: 1}
  voc2010 pixel_offset=0: {AP: 0}
  voc2010 canvas=6400: {AP: 0}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 8e7aec2880fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 8e7aec2880fa
