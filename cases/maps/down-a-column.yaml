format: 1
title: Every row of a label map counts
rules: [L1]
images:
  - {id: 1, size: [1, 6]}
classes: {ground: 1000, cat: 2000}
objects:
  - {mask: ["#", "#", "#"], at: [0, 1], class: cat}
detections:
  - {mask: ["#", "#"], at: [0, 3], class: cat}
derivation: |
  The cat is in rows 1 to 3, and predicted in rows 3 and 4: 1 of 4. The ground is right in rows 0 and 5: 2 of 5.
  The mean is 13/40, and 3 of 6 pixels are right. The first row alone would give 1.
expect:
  miou: {mIoU: 13/40, pixel_accuracy: 1/2, per_class: {ground: 2/5, cat: 1/4}}
