format: 1
title: The id 1.0 is the id 1
rules: [H7]
extras: [float-ids]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 30, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
derivation: |
  One of two objects is found, so precision is 1 up to recall 1/2: AP is 51/101.
  Keys that are joined as text would find no object, and give 0.
expect:
  coco: {AP: 51/101}
