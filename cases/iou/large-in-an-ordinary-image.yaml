format: 1
title: Large boxes in an ordinary image
rules: [O1]
task: iou
objects:
  - {box: [0, 0, 200, 200]}
  - {box: [0, 0, 400, 200]}
detections:
  - {box: [100, 0, 300, 200]}
derivation: |
  The first object shares 20,000 of 60,000 with the detection, and the second 40,000 of 80,000.
  float16 ends at 65,504, so in it the first pair's sum of areas overflows, and the second's larger area.
expect:
  coco: {iou: [[1/3], [1/2]]}
