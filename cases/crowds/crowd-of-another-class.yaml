format: 1
title: A crowd excuses only its own class
rules: [C1, M1]
objects:
  - {box: [0, 0, 10, 10], class: cat}
  - {box: [20, 0, 30, 10], class: dog}
  - {box: [100, 100, 400, 400], class: dog, crowd: true}
detections:
  - {box: [200, 200, 210, 210], score: 0.9, class: cat}
  - {box: [0, 0, 10, 10], score: 0.8, class: cat}
  - {box: [20, 0, 30, 10], score: 0.7, class: dog}
derivation: |
  The cat on the crowd of dogs is a false positive, so the cats have AP 1/2. The dog has 1. The mean is 3/4.
  A crowd that excused every class would give 1.
  With crowd_scope=image that cat is ignored, and both classes have AP 1.
expect:
  coco: {outcomes: [FP, TP, TP], AP: 3/4}
  coco crowd_scope=image: {outcomes: [ignored, TP, TP], AP: 1}
