format: 1
title: An object larger than its image is still one to find
rules: [B5]
images: [{id: 1, size: [100, 80]}]
objects:
  - {box: [0, 0, 101, 81]}
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
derivation: |
  One of two objects is found, so AP is 51/101. Dropping the other as invalid would give 1.
expect:
  coco: {AP: 51/101}
