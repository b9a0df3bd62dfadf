format: 1
title: Coordinates keep more digits than float16 has
rules: [B5]
objects:
  - {box: [4099, 0, 4103, 10]}
detections:
  - {box: [4101, 0, 4105, 10], score: 0.9}
derivation: |
  The boxes share 2 of 6 columns, or 3 of 7 with inclusive pixels, so AP is 0.
  Above 4096 float16 has only multiples of 4. Both boxes would span 4100 to 4104, and AP would be 1.
  In float32 they stay as they are.
expect:
  coco: {AP: 0}
  voc2007: {AP: 0}
  voc2010: {AP: 0}
  coco coordinates=float16: {AP: 1}
  coco coordinates=float32: {AP: 0}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 4576285580fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 4576285580fa
