format: 1
title: An overlap that is better by two ten-thousandths wins
rules: [M3]
objects:
  - {box: [0, 0, 8000, 2]}
  - {box: [1601, 0, 9601, 2]}
detections:
  - {box: [800, 0, 8800, 2], score: 0.9}
  - {box: [3200, 0, 11200, 2], score: 0.8}
derivation: |
  The first detection has IoU 7200/8800 with the first object and 7199/8801 with the second. It takes the first.
  The other reaches 0.5 only with the second object, at 6401/9599, so AP50 is 1.
  Rounded to three decimals the rivals tie at 0.818, the last is taken, and AP50 is 51/101.
expect:
  coco: {outcomes: [TP, TP], AP50: 1}
