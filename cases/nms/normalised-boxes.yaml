format: 1
title: NMS works on normalised boxes
rules: [B2, B5]
task: nms
detections:
  - {box: [0.125, 0.125, 0.25, 0.25], score: 0.9}
  - {box: [0.125, 0.125, 0.25, 0.21875], score: 0.8}
  - {box: [0.25, 0.125, 0.375, 0.25], score: 0.7}
derivation: |
  The second box overlaps the first by 3/4 and goes. The third only touches it. Adding a pixel would drop it
  too, and whole numbers would keep all three.
expect:
  coco: {kept: [0, 2]}
