format: 1
title: AR is a mean over thresholds and classes
rules: [A5, A1]
objects:
  - {box: [0, 0, 100, 10], class: cat}
  - {box: [0, 20, 10, 30], class: dog, repeat: 4, step: {x: 20}}
detections:
  - {box: [0, 0, 72, 10], score: 0.9, class: cat}
  - {box: [0, 20, 10, 30], score: 0.8, class: dog}
derivation: |
  The cat is found at five thresholds, so its AR is 1/2. One of four dogs is found at all ten: 1/4. The mean
  is 3/8.
  Pooling the five objects would give 3/10, and the best threshold alone 5/8.
  That is the lowest, where the cat has recall 1: (1 + 1/4) / 2.
expect:
  coco: {AR1: 3/8, AR100: 3/8}
  coco recall_thresholds=lowest: {AR100: 5/8}
