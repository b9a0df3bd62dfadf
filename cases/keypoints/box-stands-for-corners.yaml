format: 1
title: A box alone stands for keypoints on its corners, and a short list is filled up
rules: [K1, K2]
objects:
  - {box: [100, 200, 160, 240]}
detections:
  - score: 0.9
    keypoints: [
      [100, 200], [160, 240], [160, 200], [100, 240],
      [100, 200], [160, 240], [160, 200], [100, 240],
      [100, 200], [160, 240], [160, 200], [100, 240],
      [100, 200], [160, 240], [160, 200],
    ]
derivation: |
  The object's keypoints are visible, and lie top left, bottom right, top right and bottom left in turn. The
  detection has the first 15 exactly. Its last two are copies of its first, which is right for the 17th and 40
  off for the 16th. That one scores exp(-1600 / 152), so OKS is 16/17 to five decimals: nine thresholds.
expect:
  coco-keypoints: {AP: 9/10}
  coco-keypoints oks_keypoints=visible: {AP: 9/10}
