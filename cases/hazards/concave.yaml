format: 1
title: A concave quadrilateral is not its convex hull
rules: [H10, Q1]
task: iou
objects:
  - {rotated: [0, 0, 4, 0, 1, 1, 0, 4]}
detections:
  - {rotated: [0, 0, 4, 0, 4, 4, 0, 4]}
derivation: |
  The dart is two triangles of area 2, inside the square's 16. Its convex hull would give 1/2.
expect:
  dota: {iou: [[1/4]]}
confirmed: {dota: "DOTA_devkit 9938855, input 14721a3680fa"}
