format: 1
title: OKS scales by the area field, not by the box
rules: [K1, Z2]
objects:
  - {box: [100, 100, 200, 200], keypoints: [[150, 150]], area: 2500}
detections:
  - {keypoints: [[153, 151]], score: 0.9}
  - {keypoints: [[150, 150]], score: 0.8}
derivation: |
  The scale is 2 * 2500 * 0.052^2 = 13.52, so the first detection has OKS exp(-10 / 13.52) = 0.477. FP, TP
  gives 1/2. The box's area would give it 0.831, and 0.53 of that area 0.705.
  The first is then the hit at seven thresholds, for (7 + 3/2) / 10 = 17/20, or at five, for (5 + 5/2) / 10 =
  3/4.
expect:
  coco-keypoints: {outcomes: [FP, TP], AP: 1/2}
  coco-keypoints oks_area=box: {AP: 17/20}
  coco-keypoints oks_area=0.53-box: {AP: 3/4}
