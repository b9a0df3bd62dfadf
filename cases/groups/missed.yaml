format: 1
title: A group that nothing falls to is missed
rules: [G2]
objects:
  - {box: [100, 100, 300, 300], crowd: true}
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
derivation: |
  One of two objects is found: AP 1/2. Without credit for groups, as in the V2 metric, it would be 1.
  So it would be if the group's area of 40000 were out of range.
expect:
  openimages: {AP: 1/2}
  openimages group_credit=none: {AP: 1}
  openimages max_area=1000: {AP: 1}
