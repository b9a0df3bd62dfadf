format: 1
title: LVIS has thirteen figures, on COCO's recall points
rules: [P5, F4]
ranking: {outcomes: TTTTTTT, objects: 10}
derivation: |
  Seven of ten small objects of a frequent class are found exactly, so AR is 7/10. The point 0.70 is strict, so
  only the 70 points up to 0.69 read 1: AP 70/101. An exact grid would give 71/101.
expect:
  lvis:
    AP: 70/101
    AP50: 70/101
    AP75: 70/101
    APs: 70/101
    APm: undefined
    APl: undefined
    APr: undefined
    APc: undefined
    APf: 70/101
    AR@300: 7/10
    ARs@300: 7/10
    ARm@300: undefined
    ARl@300: undefined
