format: 1
title: Corners are not rounded to whole numbers
rules: [B5]
objects:
  - {box: [10, 0, 21, 10]}
detections:
  - {box: [4.625, 0, 17.625, 10], score: 0.9}
derivation: |
  Along x the boxes share 7.625 of 16.375, which is 61/131; with inclusive pixels 69/139. Both are below 1/2,
  so AP is 0.
  Rounded to 5 and 18, the detection overlaps by 1/2, or 9/17, and AP50 would be 1.
  Rounding its position and its width of 13 gives the same box. An overlap of 1/2 reaches one threshold of
  ten.
expect:
  coco: {AP: 0}
  voc2007: {AP: 0}
  voc2010: {AP: 0}
  coco coordinates=rounded: {AP: 1/10}
  coco coordinates=rounded-xywh: {AP: 1/10}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input a625fb4080fa
  voc2010: VOC devkit 2012 in Octave 7.3, input a625fb4080fa
