format: 1
title: Without a box, a pose's size is that of the box around its keypoints
rules: [I3]
objects:
  - {box: [100, 100, 200, 200], keypoints: [[150, 150]]}
detections:
  - {keypoints: [[300, 300], [400, 400]], score: 0.9}
  - {keypoints: [[150, 150]], score: 0.8}
derivation: |
  The stray spans 100 x 100, so it is large and counts there: APl 1/2.
expect:
  coco-keypoints: {APl: 1/2}
