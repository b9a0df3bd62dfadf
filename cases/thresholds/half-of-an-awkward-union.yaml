format: 1
title: An IoU of 49/98 is exactly 1/2
rules: [M2]
objects:
  - {box: [0, 0, 14, 7]}
detections:
  - {box: [0, 0, 7, 7], score: 0.9}
derivation: |
  The detection is half of the object, so it is a hit at 0.5 alone: AP50 is 1 and AP 1/10. One division gives
  exactly 0.5; multiplying by the union's reciprocal gives 0.49999999999999994, a miss.
expect:
  coco: {outcomes: [TP], AP50: 1, AP: 1/10}
