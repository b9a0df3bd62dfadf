format: 1
title: A nearly perfect overlap still loses to a perfect one
rules: [M3]
objects:
  - {box: [10, 0, 110, 100]}
  - {box: [12, 0, 112, 100]}
detections:
  - {box: [12, 0, 112, 100], score: 0.9}
  - {box: [9, 0, 109, 100], score: 0.8}
derivation: |
  The first detection has IoU 98/102 with the first object and 1 with the second, which it takes. The second
  detection takes the first object at 99/101. Both pass every threshold, so AP is 1.
  Stopping at the first overlap above 0.95 would leave the second detection 97/103, a miss at 0.95.
expect:
  coco: {outcomes: [TP, TP], AP: 1}
