format: 1
title: A sliver overlaps next to nothing
rules: [H9, Q3]
task: iou
objects:
  - {rotated: [135.07, 406.72, 7.9445e-07, 1971.1, 101.45936636176617]}
detections:
  - {rotated: [151.008, 436.2173, 302.0159, 313.7347, 178.6711588335959]}
derivation: |
  The sliver's whole area is under 0.002, and the other's is over 90,000, so the IoU is below 1e-7.
expect:
  dota: {iou: [[0]]}
confirmed: {dota: "DOTA_devkit 9938855, input 5143ee4f80fa"}
