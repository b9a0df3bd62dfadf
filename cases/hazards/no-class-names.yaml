format: 1
title: Scoring needs no class names
rules: [H3]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
omit: [name]
derivation: |
  The one object is found exactly, so AP is 1. Classes are told apart by their ids.
expect:
  coco: {AP: 1}
