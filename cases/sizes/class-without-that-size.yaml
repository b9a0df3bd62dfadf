format: 1
title: A class leaves the mean of a size that it does not have
rules: [A2, Z1]
objects:
  - {box: [0, 0, 10, 10], class: cat}
  - {box: [100, 100, 400, 400], class: dog}
detections:
  - {box: [0, 0, 10, 10], score: 0.9, class: cat}
  - {box: [420, 100, 620, 300], score: 0.8, class: dog}
  - {box: [100, 100, 400, 400], score: 0.7, class: dog}
derivation: |
  Only the cat is small, with AP 1. Only the dog is large, and it is FP, TP, with AP 1/2. So APs is 1 and APl
  is 1/2.
  Averaging in a 0 or a -1 for the other class would lower both.
expect:
  coco: {AP: 3/4, APs: 1, APm: undefined, APl: 1/2, ARl: 1}
