format: 1
title: A class of one pixel weighs as much as any other
rules: [L1]
images:
  - {id: 1, size: [10, 1]}
classes: {ground: 1, cat: 2, dog: 3}
objects:
  - {mask: ["#"], class: cat}
  - {mask: [".###"], class: dog}
detections:
  - {mask: ["####"], class: dog}
derivation: |
  The ground has IoU 1, the cat 0 and the dog 3/4. The mean is 7/12. Weighted by pixels it would be 33/40.
expect:
  miou: {mIoU: 7/12, pixel_accuracy: 9/10}
