format: 1
title: A box inside another
rules: [O1]
task: iou
objects:
  - {box: [100, 100, 200, 200]}
detections:
  - {box: [120, 120, 180, 180]}
derivation: |
  The union is the outer box: 3600/10000 = 9/25, or 61^2 / 101^2 with inclusive pixels. Over the smaller area
  it would be 1.
expect:
  coco: {iou: [[9/25]]}
  voc2007: {iou: [[3721/10201]]}
  voc2010: {iou: [[3721/10201]]}
