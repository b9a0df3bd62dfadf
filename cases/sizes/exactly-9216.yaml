format: 1
title: An area of exactly 96 x 96 is both medium and large
rules: [Z1]
objects:
  - {box: [0, 0, 96, 96]}
detections:
  - {box: [0, 0, 96, 96], score: 0.9}
derivation: |
  Both ranges include 9216, so both figures are 1. Ranges that exclude a limit leave one or both undefined.
expect:
  coco: {APs: undefined, APm: 1, APl: 1, ARm: 1, ARl: 1}
