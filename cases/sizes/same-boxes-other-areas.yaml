format: 1
title: Two images with the same boxes keep their own areas
rules: [Z2]
objects:
  - {box: [0, 0, 40, 40], area: 500}
  - {box: [0, 0, 40, 40], image: 2}
detections:
  - {box: [0, 0, 40, 40], score: 0.9, repeat: 2, step: {image: 1}}
derivation: |
  The first object is small and the second medium, and each is found: APs and APm are 1. Reusing the first image's
  result for the second would leave no medium hit.
expect:
  coco: {AP: 1, APs: 1, APm: 1}
