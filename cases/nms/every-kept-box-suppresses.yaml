format: 1
title: A box is compared with every kept box
rules: [N1]
task: nms
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [20, 0, 30, 10], score: 0.8}
  - {box: [40, 0, 50, 10], score: 0.7}
  - {box: [0, 0, 10, 10], score: 0.6}
  - {box: [0, 0, 10, 10], score: 0.5}
  - {box: [20, 0, 30, 10], score: 0.4}
derivation: |
  The first three are apart and stay. Each of the others equals one of them and goes.
  Comparing only with the best box or the latest, or deleting from a list while walking it, keeps a copy.
expect:
  coco: {kept: [0, 1, 2]}
  voc2007: {kept: [0, 1, 2]}
  voc2010: {kept: [0, 1, 2]}
