format: 1
title: A closer object of another class is no rival
rules: [M1, M3]
objects:
  - {box: [0, 0, 100, 10], class: cat}
  - {box: [0, 0, 72, 10], class: dog}
detections:
  - {box: [0, 0, 72, 10], score: 0.9, class: cat}
derivation: |
  The detection equals the dog, but meets only the cat, by 0.72. The cat has AP 1 at five of COCO's thresholds
  and 0 at the rest, so 1/2; the dog has 0. The mean is 1/4, and 1/2 at 0.5 alone.
  Taking the best overlap of any class would give 0.
  The best object is then the dog, so the detection is a false positive.
expect:
  coco: {AP: 1/4, AP50: 1/2}
  voc2007: {AP: 1/2}
  voc2010: {AP: 1/2}
  coco labels=checked-after: {AP: 0, FP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 6885982a1fac
  voc2010: VOC devkit 2012 in Octave 7.3, input 6885982a1fac
