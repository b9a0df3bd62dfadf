format: 1
title: One unit of area decides the range
rules: [Z1]
objects:
  - {box: [0, 0, 31, 33]}
  - {box: [40, 0, 65, 41]}
  - {box: [100, 0, 195, 97]}
  - {box: [200, 0, 213, 709]}
detections:
  - {box: [0, 0, 31, 33], score: 0.9}
  - {box: [100, 0, 195, 97], score: 0.8}
derivation: |
  The areas are 1023, 1025, 9215 and 9217: small, medium, medium, large. The first and third are found, so APs
  is 1, APm is 51/101 and APl is 0.
  Any other limit, or a size taken from the longer side, moves an object and a figure with it.
expect:
  coco: {APs: 1, APm: 51/101, APl: 0, ARs: 1, ARm: 1/2, ARl: 0}
  coco size_limits=1025,9214: {APs: 51/101, APm: 0}
