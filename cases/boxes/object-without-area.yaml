format: 1
title: An object without area is still to be found
rules: [B5, Z1]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [50, 5, 60, 5]}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
derivation: |
  The line counts as an object, so one of two is found.
  The envelope is 1 up to recall 1/2, and 0 beyond. All-point: 1/2. 11-point: 6/11. 101-point: 51/101.
  Dropping the line would give 1.
  It is an object, so it stays if only detections without area are dropped.
  Its area of 0 is below a least area of 1.
  If an area of 0 is out of every range, nobody has to find it, under VOC or among small objects.
expect:
  coco: {AP: 51/101}
  voc2007: {AP: 6/11}
  voc2010: {AP: 1/2}
  coco empty_boxes=dropped: {AP: 1}
  coco empty_boxes=objects-dropped: {AP: 1}
  coco empty_boxes=detections-dropped: {AP: 51/101}
  coco min_area=1: {AP: 1}
  coco zero_area=outside: {APs: 1}
  voc2010 zero_area=outside: {AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 3d74460880fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 3d74460880fa
