format: 1
title: A detection's size comes from its exact sides
rules: [Z2, Z4]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [100, 0, 150, 50]}
detections:
  - {box: [200, 0, 232.25, 32.25], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.8}
  - {box: [300, 0, 331.75, 31.75], score: 0.7}
  - {box: [100, 0, 150, 50], score: 0.6}
derivation: |
  The first miss has area 1040.0625 and is medium; the second has 1008.0625 and is small. So the small hit ranks
  first among small detections, for APs 1, and the medium hit second among medium ones, for APm 1/2.
  Whole sides would put a miss at 1024, in both ranges: APs would be 1/2, or APm 1/3.
expect:
  coco: {APs: 1, APm: 1/2}
