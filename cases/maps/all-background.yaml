format: 1
title: Predicting only background has high accuracy and low mIoU
rules: [L5, L1]
images:
  - {id: 1, size: [10, 10]}
classes: {ground: 1, cat: 2}
objects:
  - {mask: ["##", "##"], class: cat}
derivation: |
  96 of 100 pixels are right. The background's IoU is 96/100 and the cat's 0, so mIoU is 12/25. Accuracy as
  a mean over classes would be 1/2.
  There the ground has 96/96 and the cat 0/4.
expect:
  miou: {mIoU: 12/25, pixel_accuracy: 24/25, per_class: {ground: 24/25, cat: 0}}
  miou accuracy=classes: {pixel_accuracy: 1/2}
