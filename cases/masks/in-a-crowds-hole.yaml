format: 1
title: A mask inside a crowd's box but off its pixels is a false positive
rules: [I2]
objects:
  - {mask: ["##", "##"]}
  - {mask: ["####", "#..#", "#..#", "####"], at: [20, 0], zoom: 4, crowd: true}
detections:
  - {mask: ["##"], at: [26, 6], score: 0.9}
  - {mask: ["##", "##"], score: 0.7}
derivation: |
  The first mask lies in the hole, and shares nothing with the crowd. FP, TP gives 1/2. By boxes it would be
  ignored, and give 1.
expect:
  coco-segm: {outcomes: [FP, TP], AP: 1/2}
