format: 1
title: Detections of another size use up places under the cap
rules: [S2, Z4]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [100, 100, 150, 150], score: 0.875, repeat: 100, step: {x: 2, score: -0.00390625}}
  - {box: [0, 0, 10, 10], score: 0.25}
derivation: |
  The hundred medium misses fill the cap, so the small hit is never scored, in any size range: APs is 0.
  Dropping the detections of other sizes before the cap would give 1.
  So would giving them no place under it. Over all sizes they still fill it, and dropping them after the cap
  is too late.
expect:
  coco: {AP: 0, APs: 0, ARs: 0}
  coco cap_sizes=inside: {AP: 0, APs: 1}
  coco detections_outside=dropped: {AP: 0, APs: 1}
  coco detections_outside=dropped-in-sizes: {AP: 0, APs: 1}
  coco detections_outside=dropped-after-cap: {APs: 0}
  coco detections_outside=dropped-after-cap-in-sizes: {APs: 0}
