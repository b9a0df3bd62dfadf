format: 1
title: The envelope sees a peak that lies between two recall points
rules: [P3]
ranking: {outcomes: FFFFFTTTTTTT, objects: 400}
derivation: |
  Recall 0.01 is reached at the fourth hit, with precision 4/9, and 0.02 never. Precision peaks at the seventh
  hit, at 7/12, and the envelope carries that back to both points: AP is (2 * 7/12) / 101 = 7/606.
  An envelope over the two readings alone would give (2 * 4/9) / 101 = 8/909.
  That is envelope=after-sampling: the reading of 4/9 at 0.01 raises that of 0 at recall 0.
expect:
  coco: {AP: 7/606}
  coco envelope=after-sampling: {AP: 8/909}
