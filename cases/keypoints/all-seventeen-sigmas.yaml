format: 1
title: Each of the 17 sigmas is right to its last digit
rules: [K1]
objects:
  - box: [0, 0, 500, 500]
    area: 180400
    keypoints: [
      [200, 200], [200, 200], [200, 200], [200, 200], [200, 200], [200, 200],
      [200, 200], [200, 200], [200, 200], [200, 200], [200, 200], [200, 200],
      [200, 200], [200, 200], [200, 200], [200, 200], [200, 200],
    ]
  - box: [0, 0, 500, 500]
    area: 180300
    image: 2
    keypoints: [
      [200, 200], [200, 200], [200, 200], [200, 200], [200, 200], [200, 200],
      [200, 200], [200, 200], [200, 200], [200, 200], [200, 200], [200, 200],
      [200, 200], [200, 200], [200, 200], [200, 200], [200, 200],
    ]
detections:
  - score: 0.9
    repeat: 2
    step: {image: 1, score: -0.1}
    keypoints: [
      [174, 200], [200, 175], [175, 200], [200, 165], [165, 200], [200, 121],
      [121, 200], [200, 128], [128, 200], [200, 138], [138, 200], [200, 93],
      [93, 200], [200, 113], [113, 200], [200, 111], [111, 200],
    ]
derivation: |
  Each keypoint is 1000 times its sigma to the left or above, so each scores exp(-125000 / area). OKS is 0.50012
  in image 1 and 0.49993 in image 2. TP, FP at the first threshold gives AP50 51/101, and AP a tenth of that.
  Changing any one sigma by 0.001 moves both by at least 0.0003, so AP50 would be 1 or 0.
expect:
  coco-keypoints: {outcomes: [TP, FP], AP50: 51/101, AP: 51/1010}
