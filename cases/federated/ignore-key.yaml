format: 1
title: Under LVIS an object marked ignore absorbs one detection
rules: [C5]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 30, 10], ignore: true}
detections:
  - {box: [20, 0, 30, 10], score: 0.9}
  - {box: [20, 0, 30, 10], score: 0.8}
  - {box: [0, 0, 10, 10], score: 0.7}
derivation: |
  The first detection takes the marked object and is ignored. The second finds it taken. FP, TP with one
  object gives 1/2. Not reading the key would give 253/303, and treating it as a crowd 1.
expect:
  lvis: {outcomes: [ignored, FP, TP], AP: 1/2}
