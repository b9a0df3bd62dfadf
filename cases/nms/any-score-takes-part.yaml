format: 1
title: Without a score threshold, every score takes part
rules: [N4, S1]
task: nms
detections:
  - {box: [0, 0, 10, 10], score: 0}
  - {box: [20, 0, 30, 10], score: -2}
  - {box: [20, 0, 30, 10], score: -1}
  - {box: [40, 0, 50, 10], score: 2}
  - {box: [40, 0, 50, 10], score: 3}
  - {box: [60, 0, 70, 10], score: 0.0005}
derivation: |
  The boxes form four groups apart from each other, and the best of each stays.
  A hidden floor loses the low scores, and clipping scores to the range 0 to 1 keeps the wrong copies.
expect:
  coco: {kept: [0, 2, 4, 5]}
  voc2007: {kept: [0, 2, 4, 5]}
  voc2010: {kept: [0, 2, 4, 5]}
