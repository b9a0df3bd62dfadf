format: 1
title: Recall is reported at 0.5 and 0.75, and for medium and large
rules: [K4]
objects:
  - {box: [100, 100, 200, 200], keypoints: [[150, 150]]}
  - {box: [300, 100, 350, 150], keypoints: [[320, 120]]}
detections:
  - {keypoints: [[153, 154]], score: 0.9}
  - {keypoints: [[320, 120]], score: 0.8}
derivation: |
  The large object is found with OKS 0.630, at three thresholds, and the medium one at all ten. AR is (3/10
  + 1) / 2 = 13/20. At 0.75 one of two is found, after a miss: AP75 is 51/202.
expect:
  coco-keypoints: {AR: 13/20, AR50: 1, AR75: 1/2, ARm: 1, ARl: 3/10, AP75: 51/202}
