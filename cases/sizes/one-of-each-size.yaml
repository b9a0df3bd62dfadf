format: 1
title: Each size has its own AP and AR
rules: [Z1, A4, A5]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [0, 20, 100, 70]}
  - {box: [0, 100, 200, 200]}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [0, 20, 72, 70], score: 0.8}
  - {box: [0, 100, 114, 200], score: 0.7}
derivation: |
  The small, medium and large objects are overlapped by 1, 0.72 and 0.57, which reach 10, 5 and 2 thresholds.
  So the figures by size are 1, 1/2 and 1/5.
  Over all sizes, AP is (2 + 3 * 67/101 + 5 * 34/101) / 10 = 573/1010, and AR is 17/30. The mean of the three
  sizes' APs, 17/30, is not AP.
expect:
  coco: {AP: 573/1010, AP75: 34/101, APs: 1, APm: 1/2, APl: 1/5, AR100: 17/30, ARs: 1, ARm: 1/2, ARl: 1/5}
  coco size_thresholds=large:0.5: {APl: 1}
