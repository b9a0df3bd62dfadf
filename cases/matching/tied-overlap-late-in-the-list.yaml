format: 1
title: Of equal overlaps the last listed wins, also past the tenth object
rules: [M6]
objects:
  - {box: [0, 100, 10, 110], repeat: 9, step: {x: 20}}
  - {box: [0, 0, 30, 10]}
  - {box: [20, 0, 50, 10]}
detections:
  - {box: [0, 0, 50, 10], score: 0.9}
  - {box: [0, 0, 30, 10], score: 0.8}
derivation: |
  The first detection overlaps the last two objects by 3/5 each, and takes the very last. The second then finds its
  own, so at 0.5 precision is 1 up to recall 2/11: AP50 is 19/101. If places were ordered as text, 9 would come
  after 10, the second detection would miss, and AP50 would be 10/101.
expect:
  coco: {outcomes: [TP, TP], AP50: 19/101}
