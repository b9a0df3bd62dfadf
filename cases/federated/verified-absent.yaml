format: 1
title: A detection of a class that is verified absent is a false positive
rules: [F1]
images:
  - {id: 1, negative: []}
  - {id: 2, negative: [1]}
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.8}
  - {box: [0, 0, 10, 10], score: 0.9, image: 2}
derivation: |
  Image 2 lists the class as negative. The ranks are FP, TP, so precision is 1/2 at every recall. Judging
  only the classes with objects would give 1.
  Image 2 is then not verified, and its detection is ignored.
expect:
  lvis: {outcomes: [TP, FP], AP: 1/2}
  openimages: {outcomes: [TP, FP], AP: 1/2}
  lvis unverified=negatives-too: {outcomes: [TP, ignored], AP: 1}
