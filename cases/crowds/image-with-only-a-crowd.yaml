format: 1
title: An image with only a crowd is scored like any other
rules: [S4, C1]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [100, 100, 200, 200], crowd: true, image: 2}
detections:
  - {box: [0, 0, 10, 10], score: 0.8}
  - {box: [0, 0, 10, 10], score: 0.9, image: 2}
derivation: |
  The detection in the second image is far from the crowd, so it is a false positive, and ranks first.
  The hit has precision 1/2, which is AP. Skipping that image would give 1.
  Once the crowd is dropped, the image has no object and is skipped. As given it has one, and is scored.
  It has no match either, so its false positive goes if such images add none.
expect:
  coco: {outcomes: [TP, FP], AP: 1/2}
  coco crowd=dropped images_without_objects=skipped: {AP: 1}
  coco crowd=dropped images_without_objects=skipped-as-given: {AP: 1/2}
  coco images_without_matches=skipped: {AP: 1}
