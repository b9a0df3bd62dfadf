format: 1
title: Without `area`, an object's size is its box's
rules: [H3, Z2]
omit: [area]
objects:
  - {box: [0, 0, 50, 50]}
detections:
  - {box: [0, 0, 50, 50], score: 0.9}
derivation: |
  The box has area 2500, so the object is medium, and found: AP and APm are 1. pycocotools raises KeyError,
  and a default of 0 would make it small.
expect:
  coco: {AP: 1, APs: undefined, APm: 1}
  voc2007: {AP: 1}
  voc2010: {AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 3636e17680fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 3636e17680fa
