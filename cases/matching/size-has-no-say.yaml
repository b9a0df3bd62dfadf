format: 1
title: The best overlap wins, whether its object is the larger or the smaller
rules: [M3]
objects:
  - {box: [0, 0, 100, 100]}
  - {box: [0, 0, 100, 62]}
  - {box: [200, 0, 300, 100], image: 2}
  - {box: [200, 0, 300, 62], image: 2}
detections:
  - {box: [0, 0, 100, 100], score: 0.9}
  - {box: [0, 0, 100, 40], score: 0.8}
  - {box: [200, 0, 300, 62], score: 0.7, image: 2}
  - {box: [200, 28, 300, 100], score: 0.6, image: 2}
derivation: |
  In each image the first detection equals one object, and has IoU 31/50 with the other. The second reaches 0.5
  only with that other: 40/62 in the first image, 72/100 in the second. All four are hits, so AP50 is 1.
  Preferring the smaller object would lose the second rank, and preferring the larger the fourth.
  TP, FP, TP, TP gives (26 + 50 * 3/4) / 101 = 127/202, and TP, TP, TP, FP gives 76/101.
expect:
  coco: {outcomes: [TP, TP, TP, TP], AP50: 1}
  coco object_choice=smallest: {outcomes: [TP, FP, TP, TP], AP50: 127/202}
  coco object_choice=largest: {outcomes: [TP, TP, TP, FP], AP50: 76/101}
