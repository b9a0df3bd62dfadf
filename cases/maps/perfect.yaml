format: 1
title: Equal label maps have mIoU 1
rules: [L1]
images:
  - {id: 1, size: [3, 2]}
classes: {ground: 1, cat: 2, dog: 3}
objects:
  - {mask: ["#.", ".#"], class: cat}
  - {mask: ["..#"], class: dog}
detections:
  - {mask: ["#.", ".#"], class: cat}
  - {mask: ["..#"], class: dog}
derivation: |
  Each of the three classes has the same pixels in both maps. An epsilon of 0.001 in the union would show.
expect:
  miou: {mIoU: 1, pixel_accuracy: 1}
