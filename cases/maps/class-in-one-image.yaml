format: 1
title: A class that one image lacks is not scored there
rules: [L2, L4]
images:
  - {id: 1, size: [4, 1]}
  - {id: 2, size: [4, 1]}
  - {id: 3, size: [4, 1]}
classes: {ground: 1, cat: 2}
objects:
  - {mask: ["##"], class: cat}
detections:
  - {mask: ["#"], class: cat}
derivation: |
  The cat has 1 of 2, and the ground 10 of 11: mIoU 31/44. The mean over images is (7/12 + 1 + 1) / 3 =
  31/36, and that over images for each class (1/2 + 8/9) / 2 = 25/36.
  Weighted by true pixels, it is (2 * 1/2 + 10 * 10/11) / 12 = 37/44.
expect:
  miou: {mIoU: 31/44}
  miou pixel_mean=images: {mIoU: 31/36}
  miou pixel_mean=images-per-class: {mIoU: 25/36}
  miou pixel_mean=weighted: {mIoU: 37/44}
