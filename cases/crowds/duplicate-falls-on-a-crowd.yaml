format: 1
title: A duplicate inside a crowd is ignored
rules: [C3, M5]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 30, 10]}
  - {box: [0, 0, 15, 100], crowd: true}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.8}
  - {box: [20, 0, 30, 10], score: 0.7}
derivation: |
  The second detection finds its object taken, and takes the crowd around it: TP, ignored, TP. AP is 1.
  Without that second choice it would be a false positive, and AP 253/303.
  A crowd is flagged, so it is still open to a detection whose only second choice is a flagged object.
expect:
  coco: {outcomes: [TP, ignored, TP], AP: 1}
  coco candidates=all: {AP: 253/303}
  coco candidates=all-then-flagged: {AP: 1}
