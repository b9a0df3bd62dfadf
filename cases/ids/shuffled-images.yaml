format: 1
title: Images, objects and detections may be listed in any order
rules: [S3, P2]
images: [{id: 30}, {id: 7}, {id: 12}]
objects:
  - {box: [20, 0, 30, 10], image: 12}
  - {box: [0, 0, 10, 10], image: 30}
  - {box: [40, 0, 50, 10], image: 7}
  - {box: [60, 0, 70, 10], image: 12}
detections:
  - {box: [60, 0, 70, 10], score: 0.6, image: 12}
  - {box: [0, 0, 10, 10], score: 0.8, image: 7}
  - {box: [0, 0, 10, 10], score: 0.9, image: 30}
  - {box: [20, 0, 30, 10], score: 0.7, image: 12}
  - {box: [40, 0, 50, 10], score: 0.5, image: 7}
derivation: |
  By score the ranks are TP, FP, TP, TP, TP.
  The envelope is 1 up to recall 1/4, and 4/5 up to recall 1. All-point: (1 + 3 * 4/5) / 4 = 17/20. 11-point:
  (3 + 8 * 4/5) / 11 = 47/55. 101-point: (26 + 75 * 4/5) / 101 = 86/101.
  Pairing the lists by position, or keeping only an image's last run of rows, loses hits.
expect:
  coco: {outcomes: [TP, FP, TP, TP, TP], AP: 86/101}
  voc2007: {outcomes: [TP, FP, TP, TP, TP], AP: 47/55}
  voc2010: {outcomes: [TP, FP, TP, TP, TP], AP: 17/20}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 0a92ee26700e
  voc2010: VOC devkit 2012 in Octave 7.3, input 0a92ee26700e
