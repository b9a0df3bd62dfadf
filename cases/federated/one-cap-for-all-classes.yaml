format: 1
title: Under LVIS unverified detections of another class use up the image's 300 places
rules: [S2, F1]
images:
  - {id: 1, negative: []}
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 30, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.95}
  - {box: [40, 0, 50, 10], score: 0.9, class: 2, repeat: 299, step: {score: -0.001}}
  - {box: [20, 0, 30, 10], score: 0.1}
derivation: |
  The first hit and 299 detections of an unverified class fill the cap, so the second hit is cut off:
  51/101. A cap for each class, or dropping the unverified first, would give 1.
  Without the 299, both hits are under the cap.
expect:
  lvis: {AP: 51/101, AR@300: 1/2}
  lvis unverified=dropped-before-cap: {AP: 1}
