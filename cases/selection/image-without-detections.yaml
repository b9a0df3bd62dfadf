format: 1
title: An object in an image without detections is missed
rules: [S4, P6]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [0, 0, 10, 10], image: 2}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
derivation: |
  One of two objects is found.
  The envelope is 1 up to recall 1/2, and 0 beyond. All-point: 1/2. 11-point: 6/11. 101-point: 51/101.
  Skipping the second image would give 1, and a line drawn on to recall 1 would give about 3/4.
  The second image has no detection from the start, so it does not matter when it is skipped.
  With the first image counted twice, two of three objects are found, which reaches 67 of the points.
expect:
  coco: {AP: 51/101}
  voc2007: {AP: 6/11}
  voc2010: {AP: 1/2}
  coco images_without_detections=skipped: {AP: 1}
  coco images_without_detections=skipped-as-given: {AP: 1}
  coco padded_images=3: {AP: 67/101}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input f88eb6ee9cd5
  voc2010: VOC devkit 2012 in Octave 7.3, input f88eb6ee9cd5
