format: 1
title: A small rotated detection inside its object is a miss
rules: [Q3]
objects:
  - {rotated: [50, 50, 40, 40, 30]}
detections:
  - {rotated: [50, 50, 10, 10, 75], score: 0.9}
derivation: |
  It covers 100 of 1600, and touches none of the object's edges.
expect:
  dota: {AP: 0}
  dota containment=one: {AP: 1}
  dota containment=one-if-clear: {AP: 1}
  dota rotated_overlap=iomin: {AP: 1}
confirmed: {dota: "DOTA_devkit 9938855, input ec0e014a80fa"}
