format: 1
title: Only the best 20 poses are scored
rules: [K4, S2]
objects:
  - {box: [100, 100, 200, 200], keypoints: [[150, 150]]}
  - {box: [300, 100, 400, 200], keypoints: [[350, 150]]}
detections:
  - {keypoints: [[500, 500]], score: 0.9, repeat: 19, step: {score: -0.01}}
  - {keypoints: [[150, 150]], score: 0.5}
  - {keypoints: [[350, 150]], score: 0.4}
derivation: |
  The hit at rank 20 counts, and that at rank 21 is cut off. AP is 51 * 1/20 / 101 = 51/2020, and AR 1/2. A
  cap of 100 would give 2/21 and 1.
expect:
  coco-keypoints: {AP: 51/2020, AR: 1/2}
