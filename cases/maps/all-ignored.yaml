format: 1
title: With every pixel ignored, mIoU is undefined
rules: [L3, L4]
images:
  - {id: 1, size: [2, 1]}
classes: {ground: 1, cat: 2}
objects:
  - {mask: ["##"], crowd: true, class: ground}
detections:
  - {mask: ["#"], class: cat}
derivation: |
  No pixel counts, so no class has an IoU, and accuracy is a ratio of nothing.
expect:
  miou: {mIoU: undefined, pixel_accuracy: undefined}
