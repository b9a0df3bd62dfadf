format: 1
title: A suppressed box suppresses nothing
rules: [N1]
task: nms
detections:
  - {box: [0, 0, 100, 10], score: 0.9}
  - {box: [25, 0, 125, 10], score: 0.8}
  - {box: [50, 0, 150, 10], score: 0.7}
derivation: |
  Neighbours overlap by 75/125, and the ends by 50/150. The middle box goes, so the last stays. Letting every
  better box suppress would keep only the first.
expect:
  coco: {kept: [0, 2]}
  voc2007: {kept: [0, 2]}
  voc2010: {kept: [0, 2]}
