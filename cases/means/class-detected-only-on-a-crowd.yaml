format: 1
title: A class whose detections all lie on a crowd counts as 0
rules: [A3, C1]
objects:
  - {box: [0, 0, 10, 10], class: cat}
  - {box: [20, 0, 30, 10], class: dog}
  - {box: [100, 100, 400, 400], class: dog, crowd: true}
detections:
  - {box: [0, 0, 10, 10], score: 0.9, class: cat}
  - {box: [200, 200, 210, 210], score: 0.8, class: dog}
derivation: |
  The dog's only detection is ignored, so its curve is empty and its AP 0. The mean is 1/2.
  Dividing 0 by 0 there would leave the mean undefined.
expect:
  coco: {outcomes: [TP, ignored], AP: 1/2}
