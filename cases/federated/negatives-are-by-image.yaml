format: 1
title: A negative label holds for one image only
rules: [F1]
images:
  - {id: 1, negative: []}
  - {id: 2, negative: [1]}
  - {id: 3, negative: []}
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.7}
  - {box: [0, 0, 10, 10], score: 0.9, image: 2}
  - {box: [0, 0, 10, 10], score: 0.8, image: 3}
derivation: |
  The stray in image 2 is a false positive, and that in image 3 is ignored. FP, TP gives 1/2. Counting both
  would give 1/3.
expect:
  lvis: {outcomes: [TP, FP, ignored], AP: 1/2}
  openimages: {outcomes: [TP, FP, ignored], AP: 1/2}
