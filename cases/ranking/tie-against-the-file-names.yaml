format: 1
title: Tied scores go by image id, whatever the files are called
rules: [R2, S5]
images:
  - {id: 1, name: b.jpg}
  - {id: 2, name: a.jpg}
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.9, image: 2}
derivation: |
  Image 1 goes first, so the ranks are TP, FP, and AP is 1. By file name they would be FP, TP, which gives 1/2.
  So does one point for the one score, at recall 1 and precision 1/2.
expect:
  coco: {outcomes: [TP, FP], AP: 1}
  coco curve_points=scores: {AP: 1/2}
