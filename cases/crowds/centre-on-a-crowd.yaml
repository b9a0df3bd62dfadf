format: 1
title: A centre on a crowd is not enough
rules: [O2]
objects:
  - {box: [4, 4, 100, 100], crowd: true}
  - {box: [200, 0, 210, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [200, 0, 210, 10], score: 0.8}
derivation: |
  The first detection has its centre on the crowd, but only 36/100 of its area. It is a false positive, and the
  hit has precision 1/2 at every threshold. Ignoring it would give 1.
  crowd_overlap=centre does so at every threshold, since (5, 5) lies in the crowd.
expect:
  coco: {outcomes: [FP, TP], AP: 1/2, AP50: 1/2}
  coco crowd_overlap=centre: {outcomes: [ignored, TP], AP: 1}
