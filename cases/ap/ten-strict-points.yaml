format: 1
title: COCO's grid is strict at ten points
rules: [P5]
task: ap
ranking:
  objects: 100
  outcomes: TTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTT FTTTTTT FTTTTTT FTTTTTTTTTT
    FTTTTTTTTTTTT FT FTTTTTTTTTTTT FT FTTTTTTTTTTT FT
derivation: |
  A miss follows hits 35, 41, 47, 57, 69, 70, 82, 83 and 94, and the list ends at hit 95. These are the strict
  points, so each reads the next step down.
  The envelope is 1 up to recall 7/20, 41/42 up to recall 41/100, 47/49 up to recall 47/100, 19/20 up to
  recall 57/100, 69/73 up to recall 69/100, 14/15 up to recall 7/10, 41/44 up to recall 41/50, 83/90 up to
  recall 83/100, 47/51 up to recall 47/50, 95/104 up to recall 19/20, and 0 beyond. 101-point: (35 + 6 * 41/42
  + 6 * 47/49 + 10 * 19/20 + 12 * 69/73 + 14/15 + 12 * 41/44 + 83/90 + 11 * 47/51 + 95/104) / 101 =
  286569915521/316175179320.
  The ten drops add up to 1, so the exact grid gives 1/101 more.
expect:
  coco: {AP: 286569915521/316175179320}
