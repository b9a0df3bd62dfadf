format: 1
title: A dropped rotated box drops nothing
rules: [N1]
task: nms
detections:
  - {rotated: [50, 50, 10, 10, 90], score: 0.9}
  - {rotated: [53, 50, 10, 10, 90], score: 0.8}
  - {rotated: [56, 50, 10, 10, 90], score: 0.7}
derivation: |
  Neighbours have IoU 7/13, and the outer two 1/4. The first drops the second, and the third stays.
expect:
  dota: {kept: [0, 2]}
confirmed: {dota: "DOTA_devkit 9938855, input f0a4e80780fa"}
