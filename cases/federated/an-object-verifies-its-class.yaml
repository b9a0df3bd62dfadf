format: 1
title: An object verifies its own class in its image, and no other
rules: [F1]
images:
  - {id: 1, negative: []}
  - {id: 2, negative: []}
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [0, 0, 10, 10], image: 2, class: 2}
detections:
  - {box: [20, 0, 30, 10], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.8}
  - {box: [20, 0, 30, 10], score: 0.7, class: 2}
  - {box: [0, 0, 10, 10], score: 0.6, image: 2, class: 2}
derivation: |
  Class 1 has an object in image 1, so its stray detection there counts: FP, TP gives 1/2. Class 2 has none
  there, so its stray is ignored: 1. The mean is 3/4.
expect:
  lvis: {outcomes: [FP, TP, ignored, TP], AP: 3/4}
  openimages: {outcomes: [FP, TP, ignored, TP], AP: 3/4}
