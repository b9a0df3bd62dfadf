format: 1
title: Scores are not rounded
rules: [R1]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 30, 10]}
  - {box: [40, 0, 50, 10]}
  - {box: [60, 0, 70, 10]}
  - {box: [80, 0, 90, 10]}
  - {box: [100, 0, 110, 10]}
detections:
  - {box: [0, 20, 10, 30], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.94}
  - {box: [20, 20, 30, 30], score: 0.8}
  - {box: [20, 0, 30, 10], score: 0.804}
  - {box: [40, 20, 50, 30], score: 0.7}
  - {box: [40, 0, 50, 10], score: 0.7004}
  - {box: [60, 20, 70, 30], score: 0.6}
  - {box: [60, 0, 70, 10], score: 0.60004}
  - {box: [80, 20, 90, 30], score: 0.5}
  - {box: [80, 0, 90, 10], score: 0.500004}
  - {box: [100, 20, 110, 30], score: 0.4}
  - {box: [100, 0, 110, 10], score: 0.4000004}
derivation: |
  Each hit scores just above the miss listed before it, by 0.04 down to 0.0000004. So hits and misses
  alternate, from a hit on.
  The envelope is 1 up to recall 1/6, 2/3 up to recall 1/3, 3/5 up to recall 1/2, 4/7 up to recall 2/3, 5/9 up
  to recall 5/6, and 6/11 up to recall 1. All-point: (1 + 2/3 + 3/5 + 4/7 + 5/9 + 6/11) / 6 = 13649/20790.
  11-point: (2 + 2 * 2/3 + 2 * 3/5 + 4/7 + 2 * 5/9 + 2 * 6/11) / 11 = 25318/38115. 101-point:
  (17 + 17 * 2/3 + 17 * 3/5 + 16 * 4/7 + 17 * 5/9 + 17 * 6/11) / 101 = 230053/349965.
  Rounding to six decimals ties the last pair and puts its miss first. Each decimal less ties one more pair.
  Above 1/2, float16 has steps of 1/2048. It ties 0.7 with 0.7004, at 1434/2048, and each later pair. The hits
  are then at ranks 1, 3, 6, 8, 10 and 12. All-point: (1 + 2/3 + 4 * 1/2) / 6 = 11/18.
expect:
  coco: {AP: 230053/349965}
  voc2007: {AP: 25318/38115}
  voc2010: {AP: 13649/20790}
  voc2010 scores=float16: {AP: 11/18}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 0a73ca4580fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 0a73ca4580fa
