format: 1
title: A box of integers does not make the one that it is compared with whole
rules: [S5, B5]
extras: [integers]
objects:
  - {box: [0, 0, 3, 10]}
  - {box: [0, 0, 1.75, 10], image: 2}
detections:
  - {box: [0, 0, 1.75, 10], score: 0.9}
  - {box: [0, 0, 3, 10], score: 0.8, image: 2}
derivation: |
  Both pairs have IoU 7/12, which reaches 0.5 and 0.55: AP50 is 1, and AP is 2/10. Cast to the other's type,
  the narrow box would be 1 wide, and its pair would miss at 1/3.
expect:
  coco: {AP: 1/5, AP50: 1}
