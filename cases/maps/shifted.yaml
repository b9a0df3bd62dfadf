format: 1
title: A wrong pixel counts against both its classes
rules: [L1]
images:
  - {id: 1, size: [5, 1]}
classes: {ground: 1, cat: 2}
objects:
  - {mask: ["##"], class: cat}
detections:
  - {mask: [".##"], class: cat}
derivation: |
  The cat has 1 of 3 pixels in both maps, and the ground 2 of 4. The mean is 5/12. Dice would give 7/12, and
  leaving out the ground 1/3.
expect:
  miou: {mIoU: 5/12, pixel_accuracy: 3/5}
