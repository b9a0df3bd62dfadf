format: 1
title: A detection above the largest area may still be a hit
rules: [Z4, Z2, H9]
objects:
  - {box: [0, 0, 200000, 100000], area: 50000}
detections:
  - {box: [0, 0, 200000, 100000], score: 0.9}
derivation: |
  By its field the object is large, and counts. The detection's area of 2e10 is outside every range, but it
  takes the object, so AP is 1.
  Dropping detections outside the range would give 0.
  That holds before the cap or after it. If they are dropped only from small, medium and large, APl is 0 and
  AP stays 1.
expect:
  coco: {outcomes: [TP], AP: 1, APl: 1}
  coco detections_outside=dropped: {AP: 0, APl: 0}
  coco detections_outside=dropped-after-cap: {AP: 0, APl: 0}
  coco detections_outside=dropped-in-sizes: {AP: 1, APl: 0}
  coco detections_outside=dropped-after-cap-in-sizes: {AP: 1, APl: 0}
