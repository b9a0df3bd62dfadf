format: 1
title: The share on a crowd is held to each threshold
rules: [O2, M7]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [100, 100, 400, 400], crowd: true}
detections:
  - {box: [72, 200, 172, 210], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.8}
derivation: |
  The first detection has 72/100 of its area on the crowd. It is ignored at five thresholds, where AP is 1,
  and false at five, where it is 1/2. So AP is 3/4.
  A fixed share of 0.5 would give 1.
expect:
  coco: {AP: 3/4, AP50: 1, AP75: 1/2}
