format: 1
title: Every hit of a long ranking counts
rules: [P4, P6]
task: ap
ranking: {outcomes: TTTTTTTTTT TTTTTTTTTT TTTTTTTTTT TTTTTTTTTT TTTTTTTTTT TTTTTTTTTT TTTTTTTTTT TTTTTTTTTT TTTTTTTTTT TTTTTTTTTT TTTTTTTTTT TTTTTTTTTT TTTTTTTTTT, objects: 200}
derivation: |
  130 of 200 objects are found, each at precision 1, so the non-interpolated AP is 13/20. The 66 points up to
  recall 0.65 read 1: 66/101. Stopping at rank 100 would give 1/2 and 51/101.
expect:
  coco: {AP: 66/101}
  coco integration=non-interpolated: {AP: 13/20}
