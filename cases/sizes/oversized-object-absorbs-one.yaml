format: 1
title: An object above the largest area absorbs one detection in AP itself
rules: [Z3, Z1, H9]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 30, 10], area: 20000000000}
detections:
  - {box: [20, 0, 30, 10], score: 0.9}
  - {box: [20, 0, 30, 10], score: 0.8}
  - {box: [0, 0, 10, 10], score: 0.7}
derivation: |
  The second object is outside every range. It absorbs one detection, and the duplicate is false: ignored, FP,
  TP, and AP is 1/2.
  Absorbing both would give 1, and dropping the object 1/3.
  It is not flagged, so sparing flagged objects does not save it. If objects are dropped only from small,
  medium and large, APs is 1/3 and AP stays 1/2.
expect:
  coco: {outcomes: [ignored, FP, TP], AP: 1/2}
  coco objects_outside=reusable: {outcomes: [ignored, ignored, TP], AP: 1}
  coco objects_outside=dropped: {AP: 1/3, APs: 1/3}
  coco objects_outside=dropped-but-flagged: {AP: 1/3, APs: 1/3}
  coco objects_outside=dropped-in-sizes: {AP: 1/2, APs: 1/3}
  coco objects_outside=dropped-but-flagged-in-sizes: {AP: 1/2, APs: 1/3}
