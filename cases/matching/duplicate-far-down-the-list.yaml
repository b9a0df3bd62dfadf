format: 1
title: An object is still taken a hundred ranks later
rules: [M4]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 30, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [0, 20, 10, 30], score: 0.875, repeat: 98, step: {x: 4, score: -0.00390625}}
  - {box: [0, 0, 10, 10], score: 0.25}
derivation: |
  Only the first detection is a hit: the last finds its object taken. One of two objects gives AP 51/101.
  Counting the last as a hit would add 50 points at precision 2/100, for 52/101.
expect:
  coco: {AP: 51/101, AR100: 1/2}
