format: 1
title: A detection tied with the last one under the cap is still cut off
rules: [S2, R2]
images: [{id: 1}, {id: 2}]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [20, 20, 30, 30], score: 0.5, repeat: 100, step: {x: 4}}
  - {box: [0, 0, 10, 10], score: 0.5}
derivation: |
  All 101 scores are equal, so the hit, listed last, is past the cap: AP is 0. The second image has no
  detections, and lends the first none of its places. Scoring the hit at rank 101 would give 1/101.
expect:
  coco: {AP: 0, AR100: 0}
