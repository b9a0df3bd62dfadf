format: 1
title: A recall of exactly 9/10 reaches the point 0.9
rules: [P5]
ranking: {outcomes: TTTTTTTTT, objects: 10}
derivation: |
  The point 0.9 is not strict, so the envelope is 1 at the 91 points from 0 to 0.9: AP is 91/101.
  In float32 the recall is 0.89999998, which misses that point and gives 90/101.
expect:
  coco: {AP: 91/101}
  coco strict_recall_points=float32-recall: {AP: 90/101}
