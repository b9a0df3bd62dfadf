format: 1
title: An area half a pixel past a limit is past it
rules: [Z1, Z2]
objects:
  - {box: [0, 0, 40, 40], area: 1024.5}
  - {box: [50, 0, 150, 100], area: 9215.5}
detections:
  - {box: [0, 0, 40, 40], score: 0.9}
  - {box: [50, 0, 150, 100], score: 0.8}
derivation: |
  Both areas lie strictly between 1024 and 9216, so both objects are medium, and both are found: APm is 1.
  No object is small or large. Rounding an area to a whole number, either way, would make one of them so.
expect:
  coco: {APs: undefined, APm: 1, APl: undefined}
