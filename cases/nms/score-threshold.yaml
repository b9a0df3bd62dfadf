format: 1
title: A score equal to the score threshold is enough
rules: [N4]
task: nms
score_threshold: 0.5
detections:
  - {box: [0, 0, 10, 10], score: 0.75}
  - {box: [20, 0, 30, 10], score: 0.5}
  - {box: [40, 0, 50, 10], score: 0.4921875}
derivation: |
  The boxes are apart. The first two reach 0.5 and stay. A strict comparison would keep only the first.
expect:
  coco: {kept: [0, 1]}
  voc2007: {kept: [0, 1]}
  voc2010: {kept: [0, 1]}
  coco score_compare=strict: {kept: [0]}
