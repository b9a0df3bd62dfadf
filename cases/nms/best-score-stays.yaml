format: 1
title: The best score suppresses what overlaps it
rules: [N1]
task: nms
detections:
  - {box: [0, 0, 100, 10], score: 0.9}
  - {box: [0, 0, 72, 10], score: 0.8}
  - {box: [200, 0, 210, 10], score: 0.7}
derivation: |
  The second box overlaps the first by 0.72 and goes. The third meets neither. Keeping the lowest score would
  give 1 and 2.
expect:
  coco: {kept: [0, 2]}
  voc2007: {kept: [0, 2]}
  voc2010: {kept: [0, 2]}
