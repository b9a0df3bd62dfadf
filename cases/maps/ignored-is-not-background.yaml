format: 1
title: An ignored pixel is not background
rules: [L3]
images:
  - {id: 1, size: [6, 1]}
classes: {ground: 1, cat: 2}
objects:
  - {mask: ["##"], class: cat}
  - {mask: ["...###"], crowd: true, class: ground}
detections:
  - {mask: ["#"], class: cat}
derivation: |
  Three pixels count, and each class has 1 of 2. As background, the ignored pixels would raise its IoU to
  4/5.
expect:
  miou: {mIoU: 1/2, pixel_accuracy: 2/3}
