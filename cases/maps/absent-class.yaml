format: 1
title: A class that is in neither map leaves the mean
rules: [L4]
images:
  - {id: 1, size: [4, 1]}
classes: {ground: 1, cat: 2, dog: 3}
objects:
  - {mask: ["##"], class: cat}
detections:
  - {mask: ["#"], class: cat}
derivation: |
  The cat has 1/2 and the ground 2/3, so mIoU is 7/12. The dog as 0 would give 7/18, and as 1 it would give
  13/18.
  As NaN it makes the mean undefined. Without the ground, only the cat's 1/2 is left.
  Dice is 2 * 1 / (2 + 1) for the cat and 2 * 2 / (2 + 3) for the ground, whose mean is 11/15.
expect:
  miou: {mIoU: 7/12, per_class: {ground: 2/3, cat: 1/2, dog: undefined}}
  miou absent_classes=zero: {mIoU: 7/18}
  miou absent_classes=one: {mIoU: 13/18}
  miou absent_classes=nan: {mIoU: undefined}
  miou background=excluded: {mIoU: 1/2}
  miou pixel_overlap=dice: {mIoU: 11/15}
