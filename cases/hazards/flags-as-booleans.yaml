format: 1
title: "`iscrowd: true` marks a crowd"
rules: [H7, C1]
extras: [booleans]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [100, 100, 200, 200], crowd: true}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
derivation: |
  The one object to find is found, so AP is 1. Comparing the flag with the text "1" would leave the crowd to be
  found too, and give 51/101.
expect:
  coco: {AP: 1}
