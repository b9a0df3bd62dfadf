format: 1
title: A hidden keypoint counts like a visible one
rules: [K2]
objects:
  - {box: [100, 100, 200, 200], keypoints: [[150, 150], [140, 140, 1], [160, 140, 1]]}
detections:
  - {keypoints: [[150, 150], [300, 300], [300, 300]], score: 0.9}
derivation: |
  One of three labelled keypoints is right: OKS 1/3, a miss. Over the visible one alone it would be 1.
  Over all 17, the 14 copies of the first are right too: 15/17 reaches eight thresholds.
  An OKS of 1, under oks_keypoints=visible, is a hit at all ten.
expect:
  coco-keypoints: {outcomes: [FP], AP: 0}
  coco-keypoints oks_keypoints=all: {AP: 4/5}
  coco-keypoints oks_keypoints=visible: {AP: 1}
