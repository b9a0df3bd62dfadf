format: 1
title: APr, APc and APf go by the category's field
rules: [F4]
frequencies: {1: r, 2: c, 3: f, 4: r}
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [0, 0, 10, 10], class: 2}
  - {box: [0, 0, 10, 10], class: 3}
  - {box: [0, 0, 10, 10], class: 4}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [20, 0, 30, 10], score: 0.8, class: 2}
  - {box: [0, 0, 10, 10], score: 0.7, class: 2}
  - {box: [0, 0, 10, 10], score: 0.6, class: 4}
derivation: |
  Classes 1 and 4 have AP 1, class 2 has FP, TP and so 1/2, and class 3 has 0. So APr is 1, APc 1/2 and APf
  0. AP is the mean over classes, 5/8, not that over the three groups, 1/2. By their counts all four would
  be rare.
  Each is in one image, so APr is then the mean of all four, and the other two are means of nothing.
expect:
  lvis: {AP: 5/8, APr: 1, APc: 1/2, APf: 0}
  lvis frequencies=counted: {APr: 5/8, APc: undefined, APf: undefined}
