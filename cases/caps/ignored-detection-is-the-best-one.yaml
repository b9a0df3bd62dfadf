format: 1
title: AR1 may spend its one place on an ignored detection
rules: [A5, S2]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 30, 10], crowd: true}
  - {box: [0, 0, 10, 10], image: 2}
detections:
  - {box: [20, 0, 30, 10], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.8}
  - {box: [0, 0, 10, 10], score: 0.7, image: 2}
derivation: |
  In the first image the best detection is on the crowd, so with one detection an image only the second
  image's object is found: AR1 is 1/2. With ten it is 1.
  Counting places after matching would make AR1 1.
expect:
  coco: {AR1: 1/2, AR10: 1, AP: 1}
