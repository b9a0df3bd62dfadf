format: 1
title: A class that is only predicted has IoU 0
rules: [L4]
images:
  - {id: 1, size: [4, 1]}
classes: {ground: 1, cat: 2}
detections:
  - {mask: ["#"], class: cat}
derivation: |
  The ground has 3/4 and the cat 0: mIoU 3/8. Skipping classes without true pixels would give 3/4.
  That leaves out the cat, though it is predicted.
expect:
  miou: {mIoU: 3/8, pixel_accuracy: 3/4}
  miou absent_classes=skipped-if-untrue: {mIoU: 3/4}
