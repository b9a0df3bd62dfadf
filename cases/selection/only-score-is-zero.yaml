format: 1
title: A class whose only score in an image is 0 is scored there
rules: [S1]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0}
derivation: |
  The one detection is a hit, so AP is 1. Testing the scores for truth, in place of their number, would give 0.
expect:
  coco: {AP: 1}
