format: 1
title: An image with a crowd and nothing else changes nothing elsewhere
rules: [C1, S4]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [100, 100, 200, 200], crowd: true, repeat: 2, step: {image: 1}}
detections:
  - {box: [110, 110, 120, 120], score: 0.9}
  - {box: [300, 0, 310, 10], score: 0.8}
  - {box: [0, 0, 10, 10], score: 0.7}
derivation: |
  The ranks are ignored, FP, TP, and neither crowd is to be found: AP is 1/2. Counting the first detection as a
  false positive would give 1/3, and as a hit, more than 1/2.
expect:
  coco: {outcomes: [ignored, FP, TP], AP: 1/2}
