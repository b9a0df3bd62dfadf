format: 1
title: A group and a single object with one box are two objects
rules: [G1, G2]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [0, 0, 10, 10], crowd: true}
detections:
  - {box: [0, 0, 10, 10], score: 0.9, repeat: 3, step: {score: -0.1}}
derivation: |
  The first detection takes the single object. The second falls to the group and finds it, and the third falls
  to it too and is ignored: AP 1. Without the fall of a duplicate, one of two would give 1/2.
  If groups give no hit, both later detections are ignored. If the group is an ordinary object, all three
  choose the first of the two equal boxes, with no second choice, and one of two is found.
expect:
  openimages: {outcomes: [TP, TP, ignored], AP: 1}
  openimages group_credit=none: {outcomes: [TP, ignored, ignored]}
  openimages crowd=ordinary: {outcomes: [TP, FP, FP], AP: 1/2}
