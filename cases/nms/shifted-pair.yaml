format: 1
title: The union is more than the larger box
rules: [O1, N2]
task: nms
detections:
  - {box: [0, 0, 100, 10], score: 0.9}
  - {box: [40, 0, 140, 10], score: 0.8}
derivation: |
  The boxes share 60 of 140 columns, or 61 of 141 with inclusive pixels, so both stay. Over the larger area
  the overlap is 0.6, and the second goes.
expect:
  coco: {kept: [0, 1]}
  voc2007: {kept: [0, 1]}
  voc2010: {kept: [0, 1]}
