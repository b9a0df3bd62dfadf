format: 1
title: AR1 and AR10 use the best 1 and 10 detections
rules: [A5]
objects:
  - {box: [0, 0, 10, 10], repeat: 12, step: {x: 20}}
detections:
  - {box: [0, 0, 10, 10], score: 0.9, repeat: 12, step: {x: 20, score: -0.05}}
derivation: |
  Twelve objects are found in turn, so AR1 is 1/12, AR10 is 10/12 and AR100 is 1. A cap that is one off moves
  a figure by 1/12.
expect:
  coco: {AP: 1, AR1: 1/12, AR10: 5/6, AR100: 1, ARs: 1}
  coco recall_caps=2,5: {AR1: 1/6, AR10: 5/12}
