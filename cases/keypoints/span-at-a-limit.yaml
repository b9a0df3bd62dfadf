format: 1
title: A pose that spans 96 x 96 is both medium and large
rules: [I3, Z1]
objects:
  - {box: [300, 300, 396, 396], keypoints: [[350, 350]]}
detections:
  - {keypoints: [[10, 20], [106, 116]], score: 0.9}
  - {keypoints: [[350, 350]], score: 0.8}
derivation: |
  The object and the stray both have area 9216, so FP, TP gives 1/2 in both ranges. Any other size for the stray,
  such as 97 x 97, would leave it out of one range, and give 1 there.
expect:
  coco-keypoints: {APm: 1/2, APl: 1/2}
