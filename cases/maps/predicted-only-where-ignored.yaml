format: 1
title: A class that is predicted only on ignored pixels is absent
rules: [L3, L4]
images:
  - {id: 1, size: [3, 1]}
classes: {ground: 1, cat: 2}
objects:
  - {mask: ["#"], crowd: true, class: ground}
detections:
  - {mask: ["#"], class: cat}
derivation: |
  The cat is in neither map once the ignored pixel is gone, so it leaves the mean. As 0 it would give 1/2.
  If that pixel counts as right, both classes have IoU 1. If it is ground, the ground has 2/3 and the cat 0.
expect:
  miou: {mIoU: 1, per_class: {ground: 1, cat: undefined}}
  miou ignored_pixels=right: {per_class: {ground: 1, cat: 1}}
  miou ignored_pixels=background: {per_class: {ground: 2/3, cat: 0}}
