format: 1
title: No pixel is added to a rotated box
rules: [Q1, B4]
objects:
  - {rotated: [10, 10, 14, 10, 14, 15, 10, 15]}
detections:
  - {rotated: [10, 10, 14, 10, 14, 12.25, 10, 12.25], score: 0.9}
derivation: |
  They share 2.25 of 5 along y: a miss. With VOC's added pixel it would be 3.25 of 6.
expect:
  dota: {AP: 0}
  voc2007-rotated: {AP: 0}
confirmed: {dota: "DOTA_devkit 9938855, input 634b11f980fa"}
