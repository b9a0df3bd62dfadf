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
  So would counting them as right, since ground is predicted there: mIoU is (4/5 + 1/2) / 2 = 13/20. Counted
  against the ground, they lower it to 1/5, for 7/20.
expect:
  miou: {mIoU: 1/2, pixel_accuracy: 2/3}
  miou ignored_pixels=background: {mIoU: 13/20, pixel_accuracy: 5/6}
  miou ignored_pixels=right: {mIoU: 13/20, pixel_accuracy: 5/6}
  miou ignored_pixels=wrong: {mIoU: 7/20, pixel_accuracy: 1/3}
