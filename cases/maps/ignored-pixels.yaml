format: 1
title: What is predicted on an ignored pixel counts for nothing
rules: [L3]
images:
  - {id: 1, size: [6, 1]}
classes: {ground: 1, cat: 2}
objects:
  - {mask: ["##"], class: cat}
  - {mask: ["....##"], crowd: true, class: ground}
detections:
  - {mask: ["#...##"], class: cat}
derivation: |
  Four pixels count. The cat has 1 of 2, and the ground 2 of 3: 7/12. Charging the ignored pixels to the cat
  would give 11/24, and crediting them 17/24.
expect:
  miou: {mIoU: 7/12, pixel_accuracy: 3/4}
