format: 1
title: A detection's visibilities are not read
rules: [K2]
objects:
  - {box: [100, 100, 200, 200], keypoints: [[150, 150], [140, 140]]}
detections:
  - {keypoints: [[150, 150, 0], [140, 140, 0]], score: 0.9}
derivation: |
  Both keypoints are exact, so OKS is 1, though the detection marks them 0.
expect:
  coco-keypoints: {AP: 1}
