format: 1
title: Of a tie at the cap, the first listed stays
rules: [S2, R2]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [200, 0, 210, 10], score: 0.5}
  - {box: [0, 0, 10, 10], score: 0.5}
  - {box: [220, 0, 230, 10], score: 0.9}
derivation: |
  The ranks are the last detection, then the tie as listed. A cap of 2 cuts off the hit, so AP is 0; without
  it the ranks are FP, FP, TP, and AP is 1/3.
  Keeping the whole tie, or its last member, would leave AP above 0 under that cap.
expect:
  coco: {AP: 1/3}
  voc2007: {AP: 1/3}
  voc2010: {AP: 1/3}
  coco max_dets=2: {outcomes: [FP, capped, FP], AP: 0}
confirmed: {voc2007: VOC devkit 2007 in Octave 7.3, voc2010: VOC devkit 2012 in Octave 7.3}
