format: 1
title: A thin box far out has a wide tolerance
rules: [Q7, Q3]
task: iou
objects:
  - {rotated: [20000, 12000, 200, 2, 30]}
detections:
  - {rotated: [20000, 12000, 150, 2, 30]}
derivation: |
  The shorter lies in the longer: 3/4. In float32 a corner there moves by up to 0.001, so any value within
  1e-6 * (20000 + 200) / 2 = 0.0101 passes.
expect:
  dota: {iou: [[3/4]]}
confirmed: {dota: "DOTA_devkit 9938855, input bed0b7e680fa"}
