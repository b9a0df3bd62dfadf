format: 1
title: Under DOTA a class with only detections scores 0
rules: [Q6, A2]
objects:
  - {rotated: [100, 100, 60, 20, 30], class: ship}
detections:
  - {rotated: [100, 100, 60, 20, 30], score: 0.9, class: ship}
  - {rotated: [300, 100, 60, 20, 30], score: 0.8, class: plane}
derivation: |
  Ships have AP 1. Planes have a detection and nothing to find, which counts as 0: the mean is 1/2.
expect:
  dota: {AP: 1/2, per_class: {ship: 1, plane: 0}}
  dota class_without_objects=skipped: {AP: 1}
  voc2007-rotated: {AP: 1}
confirmed: {dota: "DOTA_devkit 9938855, input 158956a7dee6"}
