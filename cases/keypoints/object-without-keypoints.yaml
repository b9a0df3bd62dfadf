format: 1
title: An object without keypoints absorbs one detection near its box
rules: [K3]
objects:
  - {box: [100, 100, 200, 200], keypoints: [[150, 150]]}
  - {box: [400, 400, 440, 440], keypoints: [[0, 0, 0]]}
detections:
  - {keypoints: [[370, 470]], score: 0.9}
  - {keypoints: [[420, 420]], score: 0.8}
  - {keypoints: [[150, 150]], score: 0.7}
derivation: |
  The grown box runs from 360 to 480, so the first two detections have OKS 1 with it. The first is ignored,
  and the second finds it taken. FP, TP gives 1/2. Dropping the object would give 1/3, and wanting it
  253/303.
  Those are FP, FP, TP with one object to find, and TP, FP, TP with two.
expect:
  coco-keypoints: {outcomes: [ignored, FP, TP], AP: 1/2}
  coco-keypoints unlabelled_poses=dropped: {outcomes: [FP, FP, TP], AP: 1/3}
  coco-keypoints unlabelled_poses=ordinary: {outcomes: [TP, FP, TP], AP: 253/303}
