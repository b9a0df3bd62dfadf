format: 1
title: Under DOTA a recall of 3/10 misses the point 0.3
rules: [P5, P4]
objects:
  - {rotated: [30, 50, 40, 10, 60], repeat: 10, step: {x: 50}}
detections:
  - {rotated: [30, 50, 40, 10, 60], score: 0.9, repeat: 3, step: {x: 50, score: -0.125}}
derivation: |
  Three hits give precision 1 up to recall 3/10. numpy's fourth point is 0.30000000000000004, so three
  points are reached.
expect:
  dota: {AP: 3/11}
  dota strict_recall_points=none: {AP: 4/11}
confirmed: {dota: "DOTA_devkit 9938855, input dccfeace80fa"}
