format: 1
title: Scoring needs no image sizes or file names
rules: [H3]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
omit: [width, height, file_name]
derivation: |
  The one object is found exactly, so AP is 1. No rule reads the size or the name of an image.
expect:
  coco: {AP: 1}
