format: 1
title: Classes that share a supercategory weigh as much as any other
rules: [A1, S5]
extras: [details]
objects:
  - {box: [0, 0, 10, 10], repeat: 3, step: {x: 20, class: 1}}
detections:
  - {box: [40, 0, 50, 10], score: 0.9, class: 3}
derivation: |
  Classes 1 and 2, which share a supercategory, have AP 0. Class 3 has AP 1, so the mean is 1/3.
  A mean over supercategories would give 1/2.
expect:
  coco: {AP: 1/3}
