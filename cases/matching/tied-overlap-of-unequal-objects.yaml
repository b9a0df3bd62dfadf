format: 1
title: Tied overlaps go to the last object, be it the larger or the smaller
rules: [M6]
objects:
  - {box: [0, 0, 20, 10]}
  - {box: [0, 0, 5, 10]}
  - {box: [0, 0, 5, 10], image: 2}
  - {box: [0, 0, 20, 10], image: 2}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [0, 0, 20, 10], score: 0.8}
  - {box: [0, 0, 10, 10], score: 0.7, image: 2}
  - {box: [0, 0, 5, 10], score: 0.6, image: 2}
derivation: |
  In each image the first detection has IoU 1/2 with both objects and takes the last listed. That leaves the
  other for the second detection, which equals it. AP50 is 1. Going by size would lose a hit in one image.
expect:
  coco: {outcomes: [TP, TP, TP, TP], AP50: 1}
