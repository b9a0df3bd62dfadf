format: 1
title: Pixels are summed over images before the ratio
rules: [L2]
images:
  - {id: 1, size: [10, 1]}
  - {id: 2, size: [2, 1]}
classes: {ground: 1, cat: 2}
objects:
  - {mask: ["########"], class: cat}
  - {mask: ["#"], class: cat, image: 2}
detections:
  - {mask: ["########"], class: cat}
derivation: |
  The cat has 8 of 9 and the ground 3 of 4: mIoU 59/72. The images alone have 1 and 1/4, whose mean is 5/8.
expect:
  miou: {mIoU: 59/72, pixel_accuracy: 11/12}
