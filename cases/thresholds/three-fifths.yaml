format: 1
title: An IoU of exactly 3/5 reaches 0.6
rules: [M2, O1]
objects:
  - {box: [1, 0, 5, 4]}
detections:
  - {box: [1, 1, 5, 5], score: 0.9}
derivation: |
  The boxes share 4 * 3 of 16 + 16 - 12, which is 3/5. That reaches 0.5, 0.55 and 0.6, so AP is 3/10. With
  inclusive pixels it is 2/3, a hit.
  In float32 the threshold 0.6 lies above 3/5, and AP would be 2/10.
expect:
  coco: {AP: 3/10}
  voc2007: {AP: 1}
  voc2010: {AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 4a7b461a80fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 4a7b461a80fa
