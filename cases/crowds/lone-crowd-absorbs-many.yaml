format: 1
title: A crowd absorbs any number of detections when it is the only annotation of its image
rules: [C4]
objects:
  - {box: [0, 0, 100, 100], crowd: true}
  - {box: [0, 0, 10, 10], image: 2}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [20, 0, 30, 10], score: 0.8}
  - {box: [0, 0, 10, 10], score: 0.7, image: 2}
derivation: |
  Both detections in image 1 lie wholly on the crowd, and are ignored. The hit is then the first rank: AP is 1.
  A short cut that gives a lone annotation to one detection would put a false positive first, and give 1/2.
expect:
  coco: {outcomes: [ignored, ignored, TP], AP: 1}
