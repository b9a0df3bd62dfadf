format: 1
title: Pixel counts pass 16 bits
rules: [L2]
images:
  - {id: 1, size: [300, 300]}
classes: {ground: 1, cat: 2}
objects:
  - {box: [0, 0, 270, 300], class: cat}
detections:
  - {box: [0, 0, 240, 300], class: cat}
derivation: |
  The cat has 72000 of 81000 pixels, and the ground 9000 of 18000: (8/9 + 1/2) / 2 = 25/36. A 16-bit count
  wraps at 65536.
expect:
  miou: {mIoU: 25/36, pixel_accuracy: 9/10}
