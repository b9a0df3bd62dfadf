format: 1
title: Boxes outside the image are matched where they lie
rules: [B5]
objects:
  - {box: [-30, -30, -20, -20]}
  - {box: [-60, -30, -50, -20]}
detections:
  - {box: [-30, -30, -20, -20], score: 0.9}
  - {box: [-90, -30, -80, -20], score: 0.8}
derivation: |
  The first detection equals the first object, and the second meets nothing: TP, FP, with two objects.
  The envelope is 1 up to recall 1/2, and 0 beyond. All-point: 1/2. 11-point: 6/11. 101-point: 51/101.
  Clipping leaves no area, so COCO's AP would be 0. Moving each box to the origin would give 1.
expect:
  coco: {outcomes: [TP, FP], AP: 51/101}
  voc2007: {outcomes: [TP, FP], AP: 6/11}
  voc2010: {outcomes: [TP, FP], AP: 1/2}
