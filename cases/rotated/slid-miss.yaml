format: 1
title: A rotated detection that has slid too far is a miss
rules: [Q3]
objects:
  - {rotated: [50, 50, 30, 10, 90]}
detections:
  - {rotated: [50, 61, 30, 10, 90], score: 0.9}
derivation: |
  They share 19 of 41 along y. Over the smaller area that is 19/30. The variance along y is 900/12, so the
  Bhattacharyya distance is 121/600, and ProbIoU 0.57.
expect:
  dota: {AP: 0}
  dota rotated_overlap=probiou: {AP: 1}
  dota rotated_overlap=iomin: {AP: 1}
confirmed: {dota: "DOTA_devkit 9938855, input 92ff090b80fa"}
