format: 1
title: On whole coordinates, an IoU three millionths short of 1/2 is a miss
rules: [M2]
objects:
  - {box: [0, 0, 391, 387]}
detections:
  - {box: [0, 0, 209, 362], score: 0.9}
derivation: |
  The detection lies inside the object, so the IoU is 75658/151317, just under 1/2. Even float32 holds both
  areas exactly, and tells the ratio from 1/2. AP50 is 0; a comparison with a tolerance of 1e-5 would give 1.
expect:
  coco: {outcomes: [FP], AP50: 0}
