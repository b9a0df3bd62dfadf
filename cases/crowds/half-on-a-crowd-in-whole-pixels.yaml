format: 1
title: With inclusive pixels, exactly half on a crowd is enough
rules: [O2, B4, M2]
objects:
  - {box: [5, 0, 99, 99], crowd: true}
  - {box: [200, 0, 210, 10]}
detections:
  - {box: [0, 0, 9, 9], score: 0.9}
  - {box: [200, 0, 210, 10], score: 0.8}
derivation: |
  On continuous coordinates 4/9 of the first detection lies on the crowd, so it is a false positive and AP50 is
  1/2. With inclusive pixels 50 of its 100 pixels do, so it is ignored at 0.5 and AP50 is 1.
expect:
  coco: {outcomes: [FP, TP], AP50: 1/2}
  coco pixel_offset=1: {outcomes: [ignored, TP], AP50: 1}
