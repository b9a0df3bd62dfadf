format: 1
title: A crowd that fills its image still excuses only its own class
rules: [M1, C1]
images:
  - {id: 1, size: [200, 100]}
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [0, 0, 200, 100], crowd: true, class: 2}
detections:
  - {box: [50, 0, 60, 10], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.8}
derivation: |
  In class 1 the ranks are FP, TP, so AP is 1/2; class 2 has nothing to find. Excusing the miss would give 1.
expect:
  coco: {outcomes: [FP, TP], AP: 1/2}
