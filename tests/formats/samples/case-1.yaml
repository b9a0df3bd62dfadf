format: 1
title: Overlap with a crowd is over the detection's area
rules: [O2]
generated: true
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [100, 100, 400, 400], crowd: true}
detections:
  - {box: [200, 200, 210, 210], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.8}
derivation: |
  class1 at IoU 0.5:
    Rank 1: ignored, detection 0 (score 0.9) lies on crowd 1, overlap 1 (C1).
    Rank 2: TP, detection 1 (score 0.8) takes object 0 at IoU 1 (M3).
  Curves (T a hit, F a false positive, - ignored):
    class1, IoU 0.5 to 0.95: - T; 1 of 1 found; AP = (101 * 1) / 101 = 1.
    class1, small, IoU 0.5 to 0.95: - T; 1 of 1 found; AP = (101 * 1) / 101 = 1.
  Means (A1, A4, A5): AP 1, AP50 1, AP75 1, APs 1, AR1 0, AR10 1, AR100 1, ARs 1.
expect:
  coco:
    AP: 1
    AP50: 1
    AP75: 1
    APs: 1
    APm: undefined
    APl: undefined
    AR1: 0
    AR10: 1
    AR100: 1
    ARs: 1
    ARm: undefined
    ARl: undefined
    per_class: {1: 1}
    TP: 1
    FP: 0
    FN: 0
    precision: 1
    recall: 1
    F1: 1
    outcomes: [ignored, TP]
